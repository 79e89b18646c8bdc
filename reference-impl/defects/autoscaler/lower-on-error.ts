import { awsProvider } from '../../autoscaler/aws/aws-provider.ts';
import { ledgerProvider } from '../../autoscaler/ledger/ledger-provider.ts';
import type { Parts } from '../../autoscaler/parts.ts';
import type { Pool, Provider } from '../../autoscaler/provider.ts';

/** Providers that answer a failed removal by lowering the pool from whatever size it has by then. */
export function lowerOnError(applies: (error: unknown) => boolean): Partial<Parts> {
  const swapped = (sound: Provider, lower: (pool: Pool) => Promise<void>): Provider => ({
    ...sound,
    remove: (pool, machine) => sound.remove(pool, machine).catch((error) => (applies(error) ? lower(pool) : undefined)),
  });
  return {
    awsProvider: (api, context) =>
      swapped(awsProvider(api, context), async ({ name }) =>
        api.setDesired(name, (await api.describeGroup(name)).desired - 1),
      ),
    ledgerProvider: (store, context) =>
      swapped(ledgerProvider(store, context), async ({ name }) => {
        const current = await store.readPool(name);
        await current?.write({ desired: current.desired - 1 });
      }),
  };
}
