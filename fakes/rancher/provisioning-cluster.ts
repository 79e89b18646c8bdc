import type { KubeObject } from '../kubernetes/api.ts';

export interface RancherPool {
  name: string;
  quantity: number;
  min: number;
  max: number;
}

export interface MachinePool {
  name: string;
  quantity?: number;
  workerRole?: boolean;
  etcdRole?: boolean;
  controlPlaneRole?: boolean;
  paused?: boolean;
  drainBeforeDelete?: boolean;
  machineConfigRef?: { kind?: string; name?: string };
  machineDeploymentAnnotations?: Record<string, string>;
}

export interface ProvisioningCluster extends KubeObject {
  spec?: { rkeConfig?: { machinePools?: MachinePool[] } };
}

const PREFIX = 'cluster.provisioning.cattle.io/autoscaler-';

export function machinePool({ name, quantity, min, max }: RancherPool): MachinePool {
  const machineDeploymentAnnotations = { [`${PREFIX}min-size`]: `${min}`, [`${PREFIX}max-size`]: `${max}` };
  const machineConfigRef = { kind: 'Amazonec2Config', name: `nc-${name}` };
  return { name, quantity, workerRole: true, machineConfigRef, machineDeploymentAnnotations };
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
