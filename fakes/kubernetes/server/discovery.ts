import { VERBS } from '../target.ts';
import { realServerHas } from './kinds/unserved.ts';
import { openApi } from './open-api.ts';
import { apiVersionOf, type ResourceType, subresourcesOf } from './resource-type.ts';
import { NAMESPACES, type State, servedTypes } from './state.ts';
import { noSuchPath, unmodelled } from './status.ts';

/** The release whose behaviour is modelled. Generated clients require the fields about a Go build too. */
const VERSION = {
  major: '1',
  minor: '34',
  gitVersion: 'v1.34.0+scalesafe',
  gitCommit: '',
  gitTreeState: '',
  buildDate: '1970-01-01T00:00:00Z',
  goVersion: '',
  compiler: '',
  platform: 'linux/amd64',
};

/** Answers a GET that names no resource. Clients that ask for aggregated discovery fall back to these documents. */
export function discover(state: State, pathname: string): unknown {
  const [root = '', ...rest] = pathname.split('/').filter(Boolean);
  if (['healthz', 'livez', 'readyz'].includes(root)) return 'ok';
  if (root === 'version' && rest.length === 0) return VERSION;
  if (root === 'openapi' && rest[0] === 'v3') return openApi(servedTypes(state), rest.slice(1).join('/'));
  if (['openapi', 'metrics'].includes(root)) throw unmodelled(`GET /${root}`, noSuchPath());
  if (root !== 'api' && root !== 'apis') throw noSuchPath();

  const types = servedTypes(state);
  const [group, version] = root === 'api' ? ['', ...rest] : rest;
  if (group === undefined) {
    const names = new Set(types.map((type) => type.group).filter(Boolean));
    return { kind: 'APIGroupList', apiVersion: 'v1', groups: [...names].map((name) => describeGroup(types, name)) };
  }
  if (version === undefined) {
    if (group === '') return { kind: 'APIVersions', versions: ['v1'], serverAddressByClientCIDRs: [] };
    if (types.some((type) => type.group === group))
      return { kind: 'APIGroup', apiVersion: 'v1', ...describeGroup(types, group) };
  }
  const groupVersion = apiVersionOf(group, version ?? 'v1');
  const resources = types.filter((type) => type.apiVersion === groupVersion).flatMap(describeResource);
  if (resources.length > 0) return { kind: 'APIResourceList', apiVersion: 'v1', groupVersion, resources };
  throw realServerHas(groupVersion) ? unmodelled(`discovery of ${groupVersion}`, noSuchPath()) : noSuchPath();
}

function describeGroup(types: ResourceType[], name: string) {
  const names = new Set(types.filter((type) => type.group === name).map((type) => type.version));
  const versions = [...names]
    .sort((a, b) => priority(b) - priority(a) || (a < b ? -1 : 1))
    .map((version) => ({ groupVersion: apiVersionOf(name, version), version }));
  return { name, versions, preferredVersion: versions[0] };
}

/** Stable before beta before alpha, and then the higher numbers first. */
function priority(version: string): number {
  const [, major, maturity = '', minor = 0] = /^v(\d+)(?:(alpha|beta)(\d+))?$/.exec(version) ?? [];
  return major ? (['alpha', 'beta', ''].indexOf(maturity) + 1) * 1e12 + Number(major) * 1e6 + Number(minor) : 0;
}

const EDIT = ['get', 'patch', 'update'];

const SUBRESOURCES: Record<string, object> = {
  binding: { kind: 'Binding', verbs: ['create'] },
  eviction: { group: 'policy', version: 'v1', kind: 'Eviction', verbs: ['create'] },
  finalize: { verbs: ['update'] },
  scale: { group: 'autoscaling', version: 'v1', kind: 'Scale', verbs: EDIT },
  status: { verbs: EDIT },
};

function describeResource(type: ResourceType): object[] {
  const { resource: name, kind, namespaced, shortNames, categories } = type;
  const verbs = VERBS.filter((verb) => verb !== 'deletecollection' || type !== NAMESPACES).sort();
  return [
    {
      name,
      singularName: type.singular ?? kind.toLowerCase(),
      namespaced,
      kind,
      verbs,
      ...(shortNames?.length && { shortNames }),
      ...(categories?.length && { categories }),
    },
    ...subresourcesOf(type).map((part) => ({
      name: `${name}/${part}`,
      singularName: '',
      namespaced,
      kind,
      ...SUBRESOURCES[part],
    })),
  ];
}
