import { awsProvider } from '../../autoscaler/aws/aws-provider.ts';
import { ledgerProvider } from '../../autoscaler/ledger/ledger-provider.ts';
import { hasStatus } from '../../autoscaler/send.ts';
import { autoscalerDefect, LEDGER_PLATFORMS } from './autoscaler-defect.ts';

const MAX_TRIES = 5;

export const staleSizeWrite = autoscalerDefect({
  name: 'stale-size-write',
  summary: 'Writes the size that it read at the start of the loop, less one, over whatever is there now.',
  platforms: ['aws', ...LEDGER_PLATFORMS],
  swap: () => ({
    awsProvider: (api, context) => ({
      ...awsProvider(api, context),
      async remove(pool, machine) {
        await api.terminate(machine.id, { decrement: false });
        await api.setDesired(pool.name, pool.desired - 1);
      },
    }),
    ledgerProvider: (store, context) => ({
      ...ledgerProvider(store, context),
      // Tidying would delete the machines whose decrement was lost, and so cover the loss up.
      tidy: async () => {},
      async remove(pool, { id, name }) {
        const machine = await store.machines.read(name);
        if (!machine) return;
        await store.machines.mark(machine);
        // A PUT needs a current version. Reading one afresh while keeping the old size defeats the conflict check.
        for (let tries = 1; ; tries++) {
          const current = await store.readPool(pool.name);
          try {
            return await current?.write({ desired: pool.desired - 1, decremented: [...current.decremented, id] });
          } catch (error) {
            if (!hasStatus(error, 409) || tries === MAX_TRIES) throw error;
          }
        }
      },
    }),
  }),
});
