import type { DeleteOrder } from './delete-order.ts';
import { isAvailable, isLive, isRollingOut, type Machine, type MachineSet, machinesOf, type Pool } from './pool.ts';

export interface SetPlan {
  /** Absent for a set that has yet to be made, from the pool's current template. */
  set?: MachineSet;
  replicas: number;
  remove: Machine[];
}

/** The machines to delete from a set. Those already being deleted come first in the order, and count towards it. */
export function surplus(pool: Pool, set: MachineSet | undefined, replicas: number, order: DeleteOrder): Machine[] {
  const machines = order(set?.machines ?? [], pool.deletePolicy);
  return machines.slice(0, Math.max(0, machines.length - replicas)).filter(isLive);
}

/**
 * The size that each set should have now, and the machines that may go now. It asks only what exists, never what
 * changed, so scaling during a rollout is no special case. It counts Machines, never a status, which can lag.
 */
export function planSets(pool: Pool, order: DeleteOrder): SetPlan[] {
  const { desired, maxSurge, maxUnavailable, newest, old } = pool;
  const current = newest?.machines.filter(isLive) ?? [];
  const outdated = old.flatMap((set) => set.machines);

  // An outdated machine takes up room until it is gone, not just until its deletion starts.
  const room = outdated.length > 0 ? desired + maxSurge - outdated.length : desired;
  const replicas = Math.min(desired, Math.max(current.length, room));
  if (!isRollingOut(pool)) return [{ set: newest, replicas, remove: surplus(pool, newest, replicas, order) }];

  const floor = Math.max(0, desired - maxUnavailable);
  let spareAvailable = machinesOf(pool).filter(isAvailable).length - floor;
  // An unhealthy old machine may yet recover, so these are not given up faster than new ones arrive either.
  let spareOutdated = outdated.filter(isLive).length + current.filter(isAvailable).length - floor;
  // Until one new machine is available the new template may be broken, so healthy old machines are kept.
  const unproven = replicas > 0 && !current.some(isAvailable);

  const excess: Machine[] = [];
  for (const machine of order(current, pool.deletePolicy)) {
    if (excess.length >= current.length - replicas) break;
    if (machine.healthy && spareAvailable <= 0) continue;
    if (machine.healthy) spareAvailable--;
    excess.push(machine);
  }

  function retire(set: MachineSet): SetPlan {
    const live = set.machines.filter(isLive);
    const remove: Machine[] = [];
    for (const machine of order(live, pool.deletePolicy)) {
      if (spareOutdated <= 0 || (machine.healthy && (unproven || spareAvailable <= 0))) continue;
      if (machine.healthy) spareAvailable--;
      spareOutdated--;
      remove.push(machine);
    }
    // An old set never grows, and does not replace what it loses.
    return { set, replicas: Math.min(set.replicas, live.length - remove.length), remove };
  }

  return [{ set: newest, replicas, remove: excess }, ...old.map(retire)];
}
