import { ledgerProvider } from '../../autoscaler/ledger/ledger-provider.ts';
import { isTainted, untaint } from '../../autoscaler/node.ts';
import { autoscalerDefect, LEDGER_PLATFORMS } from './autoscaler-defect.ts';

export const decrementOnRestart = autoscalerDefect({
  name: 'decrement-on-restart',
  summary: 'Clears its taints at start-up, and forgets which machines the pool was already lowered for.',
  platforms: LEDGER_PLATFORMS,
  swap: () => ({
    ledgerProvider(store, context) {
      const sound = ledgerProvider(store, context);
      let started = false;
      return {
        ...sound,
        async readPools(nodes) {
          if (started) return sound.readPools(nodes);
          for (const node of nodes.values()) if (isTainted(node)) await untaint(context.kubernetes, node);
          for (const name of context.poolNames) {
            const pool = await store.readPool(name);
            if (pool?.decremented.length) await pool.write({ decremented: [] });
          }
          started = true;
          return sound.readPools(nodes);
        },
        // It has forgotten its marks too, so it does not withdraw them.
        tidy: async () => {},
      };
    },
  }),
});
