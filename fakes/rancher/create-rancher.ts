import type { Answer } from '../buffered.ts';
import { machineDefinitions, providerDefinitions } from '../cluster-api/definitions.ts';
import { CLUSTER_NAME, GROUP, kindsOf, type Machine } from '../cluster-api/objects.ts';
import { runGarbageCollector } from '../cluster-api/run-garbage-collector.ts';
import { runManager } from '../cluster-api/run-manager.ts';
import { runProvider } from '../cluster-api/run-provider.ts';
import type { Site } from '../cluster-api/site.ts';
import { writeCluster } from '../cluster-api/write-cluster.ts';
import { writePool } from '../cluster-api/write-pool.ts';
import type { KubeObject } from '../kubernetes/api.ts';
import { createKubernetes } from '../kubernetes/create-kubernetes.ts';
import { looseDefinition } from '../kubernetes/definition.ts';
import { type Collection, createObjectCache } from '../kubernetes/object-cache.ts';
import { type Capacity, createCapacity } from '../machines/capacity.ts';
import type { Random } from '../random.ts';
import { authenticates, mustAuthenticate } from './authenticate.ts';
import {
  CLUSTER_NAMESPACE,
  CLUSTERS,
  type MachinePool,
  machinePool,
  machinePoolsOf,
  type NewPool,
  type ProvisioningCluster,
  poolOf,
  type RancherPool,
  resized,
} from './provisioning-cluster.ts';
import { deploymentOf, reconcilePools, type StartingMachine } from './reconcile-pools.ts';
import { serveApi } from './serve-api.ts';

interface RancherOptions extends Pick<Site, 'clock' | 'platformTasks' | 'kubelet' | 'workloadCache'> {
  random: Random;
  token: string;
  replacementBootMs?: number;
}

export interface Rancher {
  /** The management cluster's API, on any origin: at the root, and under `/k8s/clusters/local`. */
  answer: Answer;
  /** Of the Cluster API that runs inside Rancher. */
  site: Site;
  capacity: Capacity;
  clusters: Collection<ProvisioningCluster>;
  machines: Collection<Machine>;
  /** Adds a machine pool that already has these machines. */
  addPool(pool: NewPool, machines: StartingMachine[]): Promise<void>;
  /** Changes a pool's quantity or limits, as an operator would. */
  resizePool(name: string, change: Partial<RancherPool>): Promise<void>;
}

/** Rancher's management cluster, with the Cluster API that it runs. The Nodes are in the cluster of `workloadCache`. */
export async function createRancher(options: RancherOptions): Promise<Rancher> {
  const api = createKubernetes(options);
  const namespace = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: CLUSTER_NAMESPACE } };
  await api.call({ method: 'POST', path: '/api/v1/namespaces', body: namespace });
  const version = 'v1beta1';
  const definitions = [looseDefinition(CLUSTERS), ...machineDefinitions(version), ...providerDefinitions(version)];
  for (const body of definitions.map(alsoAsV1beta2)) {
    await api.call({ method: 'POST', path: '/apis/apiextensions.k8s.io/v1/customresourcedefinitions', body });
  }
  const objectCache = createObjectCache(api, CLUSTER_NAMESPACE);
  const site: Site = { ...options, objectCache, version, poolOf };
  const clusters = objectCache.of<ProvisioningCluster>(CLUSTERS);
  const capacity = createCapacity();
  runManager(site, options.replacementBootMs);
  runProvider(site, capacity);
  runGarbageCollector(site);
  reconcilePools(site);
  await writeCluster(objectCache, version);
  await clusters.create({ metadata: { name: CLUSTER_NAME }, spec: { rkeConfig: { machinePools: [] } } });

  const answer: Answer = async (request, client) =>
    authenticates(request, options.token) ? serveApi(api, objectCache, request, client) : mustAuthenticate();

  function editPools(edit: (pools: MachinePool[]) => MachinePool[]) {
    const machinePools = edit(machinePoolsOf(clusters.get(CLUSTER_NAME)));
    return clusters.patch(CLUSTER_NAME, { spec: { rkeConfig: { machinePools } } });
  }

  return {
    answer,
    site,
    capacity,
    clusters,
    machines: objectCache.of<Machine>(kindsOf(version).machines),
    async addPool(pool, machines) {
      const entry = machinePool(pool);
      await editPools((pools) => [...pools, entry]);
      await writePool(site, deploymentOf(entry, machines));
    },
    resizePool: (name, change) =>
      editPools((pools) => pools.map((pool) => (pool.name === name ? resized(pool, change) : pool))),
  };
}

/** Rancher serves Cluster API's own kinds in both versions, and prefers the newer. */
function alsoAsV1beta2(definition: KubeObject): KubeObject {
  const spec = definition.spec as { group: string; versions: object[] };
  if (spec.group !== GROUP) return definition;
  const versions = [...spec.versions, { ...spec.versions[0], name: 'v1beta2', storage: false }];
  return { ...definition, spec: { ...spec, versions } };
}
