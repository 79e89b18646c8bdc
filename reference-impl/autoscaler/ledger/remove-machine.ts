import type { Machine, Pool } from '../provider.ts';
import { hasOurMark } from './machines.ts';
import type { PoolStore } from './pool-store.ts';

/**
 * Whether a decrement would remove the marked machine and no other. In a rollout the deployment may shrink another
 * set, and in a pool that is short of machines a decrement only cancels one that was still to come.
 */
export async function decrementWouldHit(
  store: PoolStore,
  pool: Pool,
  desired: number,
  decremented: string[],
): Promise<boolean> {
  const ledger = new Set(decremented);
  const counted = pool.machines.filter((machine) => !machine.deleting && !ledger.has(machine.id));
  const owners = new Set(pool.machines.flatMap((machine) => machine.set ?? []));
  return counted.length >= desired && !(await store.isRollingOut(pool.name, [...owners]));
}

/**
 * Removes one machine at the cost of exactly one decrement.
 *
 * The mark is on the Machine and the size is on the pool, so the mark cannot tell whether the decrement happened.
 * The ledger can: it is on the pool, and changes in the same write as the size. Whatever fails here, and whether or
 * not the write landed, calling this again is right.
 */
export async function removeMachine(store: PoolStore, pool: Pool, { id, name }: Machine): Promise<void> {
  const machine = await store.machines.read(name);
  if (machine?.metadata.uid !== id || machine.metadata.deletionTimestamp) return;
  await store.machines.mark(machine);

  const current = await store.readPool(pool.name);
  if (!current || current.decremented.includes(id) || current.desired <= current.min) return;
  if (!(await decrementWouldHit(store, pool, current.desired, current.decremented))) return;
  await current.write({ desired: current.desired - 1, decremented: [...current.decremented, id] });
}

/** Withdraws the mark, unless the pool has already been decremented for the machine. */
export async function spareMachine(store: PoolStore, pool: Pool, { id, name }: Machine): Promise<boolean> {
  const machine = await store.machines.read(name);
  if (machine?.metadata.uid !== id || machine.metadata.deletionTimestamp) return false;
  const current = await store.readPool(pool.name);
  if (!current || current.decremented.includes(id)) return false;

  // A decrement that timed out may still be on its way, and without the mark it would take some other machine.
  // Moving the pool's version on makes sure that it is refused.
  await current.write({});
  if (hasOurMark(machine)) await store.machines.unmark(machine);
  return true;
}
