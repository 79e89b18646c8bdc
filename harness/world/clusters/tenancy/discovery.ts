import type { ApiServer } from '../../../../fakes/kubernetes/api.ts';
import type { Target } from '../../../../fakes/kubernetes/target.ts';
import { must } from '../must.ts';

export type Kind = Pick<Target, 'group' | 'version' | 'resource'>;

interface ApiResource {
  name: string;
  namespaced: boolean;
  verbs: string[];
}

interface ApiGroup {
  name: string;
  versions: { version: string }[];
  preferredVersion: { version: string };
}

export function pathOf({ group, version, resource, namespace, name, subresource }: Kind & Partial<Target>): string {
  const scope = namespace === undefined ? [] : ['namespaces', namespace];
  const parts = [...scope, resource, name].filter((part) => part !== undefined).map(encodeURIComponent);
  return [rootOf(group, version), ...parts, ...(subresource ? [subresource] : [])].join('/');
}

export async function listGroups(api: ApiServer): Promise<ApiGroup[]> {
  return (await must<{ groups: ApiGroup[] }>(api, { method: 'GET', path: '/apis' })).groups;
}

/** Empty for a version that is not served, or whose extension server is down. */
export async function listResources(api: ApiServer, group: string, version: string): Promise<ApiResource[]> {
  const call = { method: 'GET', path: rootOf(group, version) };
  return (await must<{ resources?: ApiResource[] }>(api, call, [404, 503])).resources ?? [];
}

/** Returns a memo of whether a kind is namespaced. Its answer is undefined for a kind that is not served. */
export function createScopes(api: ApiServer): (kind: Kind) => Promise<boolean | undefined> {
  const known = new Map<string, boolean>();
  return async ({ group, version, resource }) => {
    const keyOf = (name: string) => `${group}/${version}/${name}`;
    if (!known.has(keyOf(resource))) {
      for (const { name, namespaced } of await listResources(api, group, version)) known.set(keyOf(name), namespaced);
    }
    return known.get(keyOf(resource));
  };
}

function rootOf(group: string, version: string): string {
  return group === '' ? `/api/${version}` : `/apis/${group}/${version}`;
}
