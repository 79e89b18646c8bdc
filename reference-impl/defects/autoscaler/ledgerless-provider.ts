import type { Context } from '../../autoscaler/context.ts';
import { ledgerProvider } from '../../autoscaler/ledger/ledger-provider.ts';
import type { PoolStore } from '../../autoscaler/ledger/pool-store.ts';
import { untaint } from '../../autoscaler/node.ts';
import type { Machine, Provider } from '../../autoscaler/provider.ts';

const SHIELD_MS = 300_000;

/**
 * The delete path of cluster-autoscaler's Rancher provider: mark, decrement, and on an error unmark and untaint.
 * Only a young taint says that a machine is leaving. It is never stamped again, and `deletionTimestamp` is ignored.
 */
export function ledgerlessProvider(store: PoolStore, context: Context, skip: (machine: Machine) => boolean): Provider {
  const sound = ledgerProvider(store, context);
  const isShielded = ({ marked, node }: Machine) =>
    marked && context.environment.clock.now() - (node?.taintedAt ?? 0) < SHIELD_MS;

  async function rollBack({ name, node }: Machine) {
    const machine = await store.machines.read(name);
    if (machine) await store.machines.unmark(machine);
    if (node) await untaint(context.kubernetes, node);
  }

  return {
    ...sound,
    async readPools(nodes) {
      const pools = await sound.readPools(nodes);
      for (const machine of pools.flatMap((pool) => pool.machines)) machine.leaving = isShielded(machine);
      return pools;
    },
    tidy: async () => {},
    spare: async (_pool, machine) => !machine.marked,
    async remove(pool, machine) {
      const object = await store.machines.read(machine.name);
      if (!object || skip(machine)) return;
      await store.machines.mark(object);
      try {
        const current = await store.readPool(pool.name);
        if (current && current.desired > current.min) await current.write({ desired: current.desired - 1 });
      } catch (error) {
        await rollBack(machine);
        throw error;
      }
    },
  };
}
