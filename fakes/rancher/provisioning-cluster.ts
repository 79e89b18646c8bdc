import type { KubeObject } from '../kubernetes/api.ts';

export interface RancherPool {
  name: string;
  quantity: number;
  min: number;
  max: number;
}

interface MachinePool {
  name: string;
  quantity?: number;
  workerRole?: boolean;
  machineDeploymentAnnotations?: Record<string, string>;
}

export interface ProvisioningCluster extends KubeObject {
  spec?: { rkeConfig?: { machinePools?: MachinePool[] } };
}

const PREFIX = 'cluster.provisioning.cattle.io/autoscaler-';

export function machinePool({ name, quantity, min, max }: RancherPool): MachinePool {
  const machineDeploymentAnnotations = { [`${PREFIX}min-size`]: `${min}`, [`${PREFIX}max-size`]: `${max}` };
  return { name, quantity, workerRole: true, machineDeploymentAnnotations };
}

/** A pool with no quantity has one machine, as its MachineDeployment does. */
export function poolsOf(cluster: Pick<ProvisioningCluster, 'spec'> | undefined): RancherPool[] {
  const pools = cluster?.spec?.rkeConfig?.machinePools;
  return (Array.isArray(pools) ? pools : []).map(({ name, quantity, machineDeploymentAnnotations: notes }) => ({
    name,
    quantity: quantity ?? 1,
    min: Number(notes?.[`${PREFIX}min-size`] ?? 0),
    max: Number(notes?.[`${PREFIX}max-size`] ?? 0),
  }));
}
