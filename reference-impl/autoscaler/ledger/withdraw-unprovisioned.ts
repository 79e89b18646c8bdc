import { type Pool, staying } from '../provider.ts';
import type { MachineObject } from './machines.ts';
import type { PoolStore } from './pool-store.ts';
import { decrementWouldHit, removeMachine } from './remove-machine.ts';

const PROVISION_MS = 5 * 60_000;

/** A Machine can lose its provider ID and still run pods, so it must also never have been linked to a Node. */
function isOverdue({ metadata, spec, status }: MachineObject, now: number): boolean {
  const wasProvisioned = spec?.providerID || status?.nodeRef || metadata.labels?.node;
  return !wasProvisioned && now - Date.parse(metadata.creationTimestamp) >= PROVISION_MS;
}

/** Removes the Machines that the platform has failed to find a server for. Says whether there were any. */
export async function withdrawUnprovisioned(store: PoolStore, pool: Pool, now: number): Promise<boolean> {
  if (pool.desired <= pool.min) return false;
  let found = false;
  for (const machine of staying(pool).filter(({ providerId }) => !providerId)) {
    const object = await store.machines.read(machine.name);
    if (!object || !isOverdue(object, now)) continue;
    if (!(await decrementWouldHit(store, pool, pool.desired, pool.decremented))) break;
    await removeMachine(store, pool, machine);
    found = true;
  }
  return found;
}
