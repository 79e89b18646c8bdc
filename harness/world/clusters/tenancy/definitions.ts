import type { ApiServer, KubeObject } from '../../../../fakes/kubernetes/api.ts';
import { UsageError } from '../../../model/usage-error.ts';
import { must } from '../must.ts';
import { poll } from '../server/poll.ts';
import { listGroups, listResources, pathOf } from './discovery.ts';
import { INSTALLED_LABEL } from './labels.ts';

export const DEFINITIONS_PATH = '/apis/apiextensions.k8s.io/v1/customresourcedefinitions';

export interface Definition extends KubeObject {
  spec: {
    group: string;
    scope: 'Namespaced' | 'Cluster';
    names: { plural: string };
    versions: { name: string; served: boolean }[];
  };
  status?: { conditions?: { type: string; status: string; message?: string }[] | null };
}

export function servedVersions({ spec }: Definition): string[] {
  return spec.versions.filter(({ served }) => served).map(({ name }) => name);
}

export async function createDefinition(api: ApiServer, definition: Definition): Promise<void> {
  const { name, labels, annotations } = definition.metadata;
  const metadata = { name, annotations, labels: { ...labels, [INSTALLED_LABEL]: 'true' } };
  const { status, body } = await api.call({
    method: 'POST',
    path: DEFINITIONS_PATH,
    body: { ...definition, metadata },
  });
  if (status === 409) {
    throw new UsageError(
      `The cluster has its own CustomResourceDefinition ${name}, and its controller would act on the run's objects. ` +
        'Use a cluster without it.',
    );
  }
  if (status >= 300) {
    const { message } = body as { message?: string };
    throw new UsageError(`The cluster rejects the CustomResourceDefinition ${name}: ${message}. Correct its file.`);
  }
}

/** Waits until a client that starts now would find the kind, by discovery too. */
export async function untilServed(api: ApiServer, definition: Definition): Promise<void> {
  const { name } = definition.metadata;
  const { group, names } = definition.spec;
  await poll(`${name} to be established`, () => backdateEstablishment(api, name));
  for (const version of servedVersions(definition)) {
    const path = `${pathOf({ group, version, resource: names.plural })}?limit=1`;
    const isServed = async () =>
      (await listResources(api, group, version)).some((resource) => resource.name === names.plural) &&
      (await discoveredVersions(api, group)).includes(version) &&
      (await api.call({ method: 'GET', path })).status === 200;
    await poll(`${name} to be served as ${version}`, isServed);
  }
}

export async function removeDefinition(api: ApiServer, definition: Definition): Promise<void> {
  const path = `${DEFINITIONS_PATH}/${definition.metadata.name}`;
  await must(api, { method: 'DELETE', path }, [404]);
  await poll(`${path} to go`, async () => (await api.call({ method: 'GET', path })).status === 404);
}

export async function discoveredVersions(api: ApiServer, group: string): Promise<string[]> {
  const found = (await listGroups(api)).find(({ name }) => name === group);
  return found?.versions.map(({ version }) => version) ?? [];
}

/**
 * For 5 s after a definition is established the server delays every create by 2 s, for the sake of its peers
 * (apiextensions-apiserver, customresource_handler.go). That would stretch each run's first moments unevenly.
 */
async function backdateEstablishment(api: ApiServer, name: string): Promise<boolean> {
  const path = `${DEFINITIONS_PATH}/${name}`;
  const current = await must<Definition>(api, { method: 'GET', path });
  const conditions = current.status?.conditions ?? [];
  const clash = conditions.find(({ type, status }) => type === 'NamesAccepted' && status === 'False');
  if (clash) throw new UsageError(`The CustomResourceDefinition ${name} clashes with another: ${clash.message}.`);
  if (!conditions.some(({ type, status }) => type === 'Established' && status === 'True')) return false;
  const body = {
    metadata: { resourceVersion: current.metadata.resourceVersion },
    status: { conditions: conditions.map((each) => ({ ...each, lastTransitionTime: '2000-01-01T00:00:00Z' })) },
  };
  const call = { method: 'PATCH', path: `${path}/status`, contentType: 'application/merge-patch+json', body };
  return (await must(api, call, [409])).kind !== 'Status';
}
