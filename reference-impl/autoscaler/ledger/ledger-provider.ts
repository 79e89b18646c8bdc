import type { Context } from '../context.ts';
import type { Node } from '../node.ts';
import type { Machine, Pool, Provider } from '../provider.ts';
import { hasOurMark, type MachineObject } from './machines.ts';
import type { PoolStore } from './pool-store.ts';
import { decrementWouldHit, removeMachine, spareMachine } from './remove-machine.ts';
import { tidyLedger } from './tidy-ledger.ts';
import { withdrawUnprovisioned } from './withdraw-unprovisioned.ts';

function parseMachine(object: MachineObject, decremented: Set<string>, nodes: ReadonlyMap<string, Node>): Machine {
  const { uid, name, deletionTimestamp, ownerReferences } = object.metadata;
  const providerId = object.spec?.providerID;
  return {
    id: uid,
    name,
    providerId,
    set: ownerReferences?.find(({ kind }) => kind === 'MachineSet')?.name,
    node: providerId ? nodes.get(providerId) : undefined,
    leaving: Boolean(deletionTimestamp) || decremented.has(uid),
    deleting: Boolean(deletionTimestamp),
    marked: hasOurMark(object),
  };
}

export function ledgerProvider(store: PoolStore, { poolNames, environment }: Context): Provider {
  async function readPool(name: string, nodes: ReadonlyMap<string, Node>): Promise<Pool[]> {
    const record = await store.readPool(name);
    if (!record) {
      environment.log(`skipping ${name}: there is no such pool, or it lacks the min-size and max-size annotations`);
      return [];
    }
    const { min, max, desired, decremented, template } = record;
    const ledger = new Set(decremented);
    const machines = (await store.machines.list(name)).map((machine) => parseMachine(machine, ledger, nodes));
    return [{ name, min, max, desired, decremented, machines, template }];
  }

  return {
    readPools: async (nodes) => (await Promise.all(poolNames.map((name) => readPool(name, nodes)))).flat(),
    tidy: (pool) => tidyLedger(store, pool),
    // These platforms keep trying by themselves, so a Machine is left to them for as long as a pod waits for it.
    withdrawUnmet: async (pool, podsAreWaiting) =>
      !podsAreWaiting && withdrawUnprovisioned(store, pool, environment.clock.now()),
    async raise(pool, size) {
      // If somebody has resized the pool since the plan was made, the plan is void.
      const current = await store.readPool(pool.name);
      if (current?.desired === pool.desired && size <= current.max) await current.write({ desired: size });
    },
    mayShrink: (pool) => decrementWouldHit(store, pool, pool.desired, pool.decremented),
    remove: (pool, machine) => removeMachine(store, pool, machine),
    spare: (pool, machine) => spareMachine(store, pool, machine),
  };
}
