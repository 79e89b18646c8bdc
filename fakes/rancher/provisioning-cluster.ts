import type { Taint } from '../kubernetes/actors/objects.ts';
import type { KubeObject } from '../kubernetes/api.ts';
import type { Kind } from '../kubernetes/object-cache.ts';

export const CLUSTERS: Kind = { apiVersion: 'provisioning.cattle.io/v1', kind: 'Cluster', resource: 'clusters' };
export const CLUSTER_NAMESPACE = 'fleet-default';
export const POOL_NAME_LABEL = 'rke.cattle.io/rke-machine-pool-name';

/** The machine pool of a deployment, a set or a machine. */
export const poolOf = ({ metadata }: KubeObject) => metadata.labels?.[POOL_NAME_LABEL];

export interface RancherPool {
  name: string;
  quantity: number;
  min: number;
  max: number;
}

export interface NewPool extends RancherPool {
  /** What its Nodes are like, which an autoscaler must know to raise the pool from zero. */
  template?: { capacity: Record<string, string>; labels: Record<string, string>; taints: Taint[] };
  /** A Go duration. A pool that has one drains its machines before it deletes them. */
  drainTimeout?: string;
}

export interface MachinePool {
  name: string;
  quantity?: number;
  workerRole?: boolean;
  etcdRole?: boolean;
  controlPlaneRole?: boolean;
  paused?: boolean;
  drainBeforeDelete?: boolean;
  drainBeforeDeleteTimeout?: string;
  labels?: Record<string, string>;
  taints?: Taint[];
  machineConfigRef?: { kind?: string; name?: string };
  machineDeploymentAnnotations?: Record<string, string>;
}

export interface ProvisioningCluster extends KubeObject {
  spec?: { rkeConfig?: { machinePools?: MachinePool[] } };
}

const PREFIX = 'cluster.provisioning.cattle.io/autoscaler-';

export function machinePool({ template, drainTimeout, ...size }: NewPool): MachinePool {
  const resources = ['cpu', 'memory', 'ephemeral-storage'].flatMap((resource) =>
    template ? [[`${PREFIX}resource-${resource}`, template.capacity[resource]]] : [],
  );
  return resized(
    {
      name: size.name,
      workerRole: true,
      machineConfigRef: { kind: 'Amazonec2Config', name: `nc-${size.name}` },
      machineDeploymentAnnotations: Object.fromEntries(resources),
      labels: template?.labels,
      taints: template?.taints.length ? template.taints : undefined,
      ...(drainTimeout && { drainBeforeDelete: true, drainBeforeDeleteTimeout: drainTimeout }),
    },
    size,
  );
}

export function resized(pool: MachinePool, { quantity = pool.quantity, min, max }: Partial<RancherPool>): MachinePool {
  const machineDeploymentAnnotations = {
    ...pool.machineDeploymentAnnotations,
    ...(min !== undefined && { [`${PREFIX}min-size`]: `${min}` }),
    ...(max !== undefined && { [`${PREFIX}max-size`]: `${max}` }),
  };
  return { ...pool, quantity, machineDeploymentAnnotations };
}

/** The cluster may be a caller's draft, so an entry that is not an object counts as a pool with no fields. */
export function machinePoolsOf(cluster: Pick<ProvisioningCluster, 'spec'> | undefined): MachinePool[] {
  const pools = cluster?.spec?.rkeConfig?.machinePools;
  return Array.isArray(pools) ? pools.map((pool) => ({ ...pool })) : [];
}

/** A pool with no quantity has one machine, as its MachineDeployment does. */
export function poolsOf(cluster: Pick<ProvisioningCluster, 'spec'> | undefined): RancherPool[] {
  return machinePoolsOf(cluster).map(({ name, quantity, machineDeploymentAnnotations: notes }) => ({
    name,
    quantity: quantity ?? 1,
    min: Number(notes?.[`${PREFIX}min-size`] ?? 0),
    max: Number(notes?.[`${PREFIX}max-size`] ?? 0),
  }));
}
