import { isTainted } from '../node.ts';
import { type Pool, staying } from '../provider.ts';
import type { PoolStore } from './pool-store.ts';
import { spareMachine } from './remove-machine.ts';

/** A mark is followed up through its Node's taint. With the Node or the taint gone, nothing else would withdraw it. */
async function withdrawStrayMarks(store: PoolStore, pool: Pool) {
  for (const machine of staying(pool)) {
    if (machine.marked && !isTainted(machine.node)) await spareMachine(store, pool, machine);
  }
}

/**
 * If the pool is raised before the platform has acted on a decrement, no surplus is left and the drained machine
 * would stay for ever. It is paid for, so it is deleted without a second decrement, and the platform replaces it.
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
  const gone = new Set(pool.paid.filter((id) => !present.has(id)));
  if (gone.size === 0) return;
  const current = await store.readPool(pool.name);
  await current?.write({ paid: current.paid.filter((id) => !gone.has(id)) });
}

export async function tidyLedger(store: PoolStore, pool: Pool): Promise<void> {
  await withdrawStrayMarks(store, pool);
  await deleteOverlooked(store, pool);
  await forgetGone(store, pool);
}
