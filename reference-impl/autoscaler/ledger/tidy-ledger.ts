import { isTainted } from '../node.ts';
import { type Pool, staying } from '../provider.ts';
import type { PoolStore } from './pool-store.ts';
import { spareMachine } from './remove-machine.ts';

/** The loop finds unfinished removals by their Node's taint, so a mark whose Node or taint is gone is withdrawn here. */
async function withdrawStrayMarks(store: PoolStore, pool: Pool) {
  for (const machine of staying(pool)) {
    if (machine.marked && !isTainted(machine.node)) await spareMachine(store, pool, machine);
  }
}

/**
 * If the pool is raised before the platform has acted on a decrement, no surplus is left and the drained machine
 * would stay for ever. Its decrement is in the ledger, so it is deleted without another, and the platform replaces it.
 */
async function deleteOverlooked(store: PoolStore, pool: Pool) {
  const live = pool.machines.filter((machine) => !machine.deleting);
  if (live.length > pool.desired) return;
  for (const { id, name } of live.filter((machine) => machine.leaving)) {
    const machine = await store.machines.read(name);
    if (machine?.metadata.uid === id) await store.machines.delete(machine);
  }
}

async function forgetGone(store: PoolStore, pool: Pool) {
  const present = new Set(pool.machines.map((machine) => machine.id));
  const gone = new Set(pool.decremented.filter((id) => !present.has(id)));
  if (gone.size === 0) return;
  const current = await store.readPool(pool.name);
  await current?.write({ decremented: current.decremented.filter((id) => !gone.has(id)) });
}

export async function tidyLedger(store: PoolStore, pool: Pool): Promise<void> {
  await withdrawStrayMarks(store, pool);
  await deleteOverlooked(store, pool);
  await forgetGone(store, pool);
}
