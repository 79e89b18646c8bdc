import { CLUSTER_NAME, EXCLUDE_DRAINING, kindsOf } from '../cluster-api/objects.ts';
import type { Site } from '../cluster-api/site.ts';
import { type PoolDraft, writePool } from '../cluster-api/write-pool.ts';
import { parseGoDuration } from '../machines/go-duration.ts';
import { replicasOf } from '../machines/manager.ts';
import { deleteAll, isDeleting } from '../machines/ownership.ts';
import { reconciler, type Work } from '../machines/reconciler.ts';
import {
  CLUSTERS,
  type MachinePool,
  machinePoolsOf,
  POOL_NAME_LABEL,
  type ProvisioningCluster,
  poolOf,
} from './provisioning-cluster.ts';

export interface StartingMachine {
  name: string;
  running: boolean;
}

const deploymentName = (pool: string) => `${CLUSTER_NAME}-${pool}`;

/** The MachineDeployment that Rancher generates for a worker pool, with these machines. */
export function deploymentOf(pool: MachinePool, machines: StartingMachine[] = []): PoolDraft {
  return {
    name: deploymentName(pool.name),
    replicas: pool.quantity ?? 1,
    revision: 1,
    strategy: { maxSurge: 1, maxUnavailable: 0 },
    labels: {
      [POOL_NAME_LABEL]: pool.name,
      'rke.cattle.io/cluster-name': CLUSTER_NAME,
      'rke.cattle.io/worker-role': 'true',
      'cattle.io/os': 'linux',
    },
    machineAnnotations: pool.drainBeforeDelete ? undefined : { [EXCLUDE_DRAINING]: 'true' },
    drainTimeoutMs: parseGoDuration(pool.drainBeforeDeleteTimeout),
    machines: machines.map((machine) => ({ ...machine, revision: 1 })),
  };
}

/**
 * Plays Rancher's provisioning controller. It generates all of a cluster's MachineDeployments in one step, and removes
 * those that it no longer generates. So a pool that leaves the list is deleted, and one unusable pool freezes them all.
 */
export function reconcilePools(site: Site): void {
  const { objectCache, platformTasks, version } = site;
  const provisioning = objectCache.of<ProvisioningCluster>(CLUSTERS);
  const clusters = objectCache.of(kindsOf(version).clusters);
  const deployments = objectCache.of(kindsOf(version).deployments);

  function next(name: string): Work | undefined {
    const cluster = provisioning.get(CLUSTER_NAME);
    if (!cluster || isDeleting(cluster)) return deleteAll([...clusters.all()], () => clusters.delete(CLUSTER_NAME));
    const pools = machinePoolsOf(cluster);
    if (new Set(pools.map((pool) => pool.name)).size < pools.length || !pools.every(isUsable)) return undefined;
    const pool = pools.find((entry) => entry.name === name);
    const deployment = deployments.get(deploymentName(name));
    if (!deployment) return pool && (() => writePool(site, deploymentOf(pool)));
    if (isDeleting(deployment)) return undefined;
    if (!pool) return () => deployments.delete(deploymentName(name));
    const { replicas } = deploymentOf(pool);
    if (replicasOf(deployment) === replicas) return undefined;
    return () => deployments.patch(deploymentName(name), { spec: { replicas } });
  }

  const look = reconciler({ platformTasks, id: 'rancher', next, stalledAs: (pool) => ({ stage: 'reconcile', pool }) });
  provisioning.subscribe((cluster, _previous, name) => {
    if (name !== CLUSTER_NAME) return;
    for (const pool of machinePoolsOf(cluster)) look(pool.name);
    for (const deployment of deployments.all()) look(poolOf(deployment));
  });
  deployments.subscribe((deployment, previous) => {
    if (!deployment && previous) look(poolOf(previous));
  });
}

function isUsable({ machineConfigRef: config, workerRole, etcdRole, controlPlaneRole }: MachinePool): boolean {
  return Boolean(config?.name && config.kind && (workerRole || etcdRole || controlPlaneRole));
}
