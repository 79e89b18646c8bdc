import type { Cloud } from '../cloud/cloud.ts';
import { type MachinePool, machinePoolsOf, type ProvisioningCluster, poolsOf } from './provisioning-cluster.ts';

/**
 * Rancher generates all of a cluster's MachineDeployments in one step, and removes those that it no longer generates.
 * So a pool that leaves the list loses its machines, and one unusable pool freezes every pool.
 */
export function reconcilePools(cluster: ProvisioningCluster | undefined, cloud: Cloud): void {
  const pools = poolsOf(cluster);
  const names = new Set(pools.map(({ name }) => name));
  if (names.size < pools.length || !machinePoolsOf(cluster).every(isUsable)) return;
  for (const { name, quantity: desired, min, max } of pools) {
    if (cloud.group(name)) cloud.update(name, { desired, min, max });
    else cloud.addGroup(name, { desired, min, max, protectNew: false });
  }
  for (const { name } of cloud.groups()) if (!names.has(name)) cloud.update(name, { desired: 0 });
}

function isUsable({ machineConfigRef: config, workerRole, etcdRole, controlPlaneRole }: MachinePool): boolean {
  return Boolean(config?.name && config.kind && (workerRole || etcdRole || controlPlaneRole));
}
