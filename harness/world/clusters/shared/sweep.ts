import type { ApiServer, KubeObject } from '../../../../fakes/kubernetes/api.ts';
import { must } from '../must.ts';
import { DEFINITIONS_PATH, type Definition, removeDefinition, servedVersions } from '../tenancy/definitions.ts';
import { type Kind, listGroups, listResources, pathOf } from '../tenancy/discovery.ts';
import { INSTALLED_LABEL, TENANCY_LABEL } from '../tenancy/labels.ts';
import { purge, removeNamespace } from '../tenancy/purge.ts';
import { removeStrays } from './strays.ts';

/** Removes every tenancy and every definition installed for one, going by their labels, and then their strays. */
export async function sweep(api: ApiServer): Promise<void> {
  const labelled = async <T>(path: string, label: string) =>
    (await must<{ items: T[] }>(api, { method: 'GET', path: `${path}?labelSelector=${label}` })).items;
  const namespaces = await labelled<KubeObject>('/api/v1/namespaces', TENANCY_LABEL);
  const kinds = namespaces.length > 0 ? await namespacedKinds(api) : [];
  for (const { metadata } of namespaces) {
    await Promise.all(kinds.map((kind) => purge(api, pathOf({ ...kind, namespace: metadata.name }))));
    await removeNamespace(api, metadata.name);
  }
  await purge(api, `/api/v1/nodes?labelSelector=${TENANCY_LABEL}`);
  await removeStrays(api);
  const definitions = await labelled<Definition>(DEFINITIONS_PATH, INSTALLED_LABEL);
  await Promise.all(definitions.map((definition) => removeWithObjects(api, definition)));
}

async function removeWithObjects(api: ApiServer, definition: Definition) {
  const { group, names, scope } = definition.spec;
  const [version] = servedVersions(definition);
  if (scope === 'Cluster' && version !== undefined) {
    await purge(api, `${pathOf({ group, version, resource: names.plural })}?labelSelector=${TENANCY_LABEL}`);
  }
  await removeDefinition(api, definition);
}

async function namespacedKinds(api: ApiServer): Promise<Kind[]> {
  const kinds: Kind[] = [];
  const groups = (await listGroups(api)).flatMap(({ name, versions }) => versions.map((each) => ({ name, ...each })));
  for (const { name: group, version } of [{ name: '', version: 'v1' }, ...groups]) {
    for (const { name: resource, namespaced, verbs } of await listResources(api, group, version)) {
      if (namespaced && verbs.includes('list') && verbs.includes('delete')) kinds.push({ group, version, resource });
    }
  }
  return kinds;
}
