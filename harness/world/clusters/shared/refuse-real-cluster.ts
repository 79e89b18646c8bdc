import type { ApiServer, KubeObject } from '../../../../fakes/kubernetes/api.ts';
import { UsageError } from '../../../model/usage-error.ts';
import { must } from '../must.ts';
import { DEFINITIONS_PATH, type Definition, servedVersions } from '../tenancy/definitions.ts';
import { pathOf } from '../tenancy/discovery.ts';
import { TENANCY_LABEL } from '../tenancy/labels.ts';
import { RUN_NODE_PATTERN } from '../tenancy/node-suffix.ts';

/** Provider ids of test clusters, whose nodes are not machines in a cloud. */
const DISPOSABLE_PROVIDER = /^(kind|k3s|kwok):\/\//;

/** Only reads. Throws if the cluster shows a sign of being one that somebody needs. */
export async function refuseRealCluster(api: ApiServer, where: string): Promise<void> {
  const sign = (await findForeignNode(api)) ?? (await findForeignMachine(api));
  if (sign === undefined) return;
  throw new UsageError(
    `${where} looks like a real cluster: ${sign}. Nothing was changed. Use a disposable one, such as --cluster kind.`,
  );
}

async function findForeignNode(api: ApiServer): Promise<string | undefined> {
  const nodes = await list<KubeObject & { spec?: { providerID?: string } }>(
    api,
    `/api/v1/nodes?labelSelector=!${TENANCY_LABEL}`,
  );
  const node = nodes.find(({ spec }) => spec?.providerID && !DISPOSABLE_PROVIDER.test(spec.providerID));
  if (node) return `its Node ${node.metadata.name} has the provider id ${node.spec?.providerID}`;
  // The pods of such a Node would be taken for strays, and deleted.
  const lookalike = nodes.find(({ metadata }) => metadata.name.match(RUN_NODE_PATTERN));
  return lookalike && `its Node ${lookalike.metadata.name} is named like the Nodes of a run`;
}

async function findForeignMachine(api: ApiServer): Promise<string | undefined> {
  const tenancies = await list(api, `/api/v1/namespaces?labelSelector=${TENANCY_LABEL}`);
  const isForeign = ({ metadata }: KubeObject) =>
    !metadata.labels?.[TENANCY_LABEL] && !tenancies.some((tenancy) => tenancy.metadata.name === metadata.namespace);
  for (const definition of await list<Definition>(api, DEFINITIONS_PATH)) {
    const { group, names } = definition.spec;
    const [version] = servedVersions(definition);
    if (names.plural !== 'machines' || version === undefined) continue;
    const machine = (await list(api, pathOf({ group, version, resource: 'machines' }))).find(isForeign);
    if (machine) return `it has the Machine ${machine.metadata.name} (${group}), which scalesafe did not make`;
  }
  return undefined;
}

async function list<T = KubeObject>(api: ApiServer, path: string): Promise<T[]> {
  return (await must<{ items: T[] }>(api, { method: 'GET', path })).items;
}
