import { awsProvider } from '../../autoscaler/aws/aws-provider.ts';
import { ledgerProvider } from '../../autoscaler/ledger/ledger-provider.ts';
import type { Pool, Provider } from '../../autoscaler/provider.ts';
import { hasStatus } from '../../autoscaler/send.ts';
import type { Interceptor } from '../intercept.ts';
import { ALL_PLATFORMS, autoscalerDefect } from './autoscaler-defect.ts';

/** The AWS SDKs make this many attempts by default. */
const ATTEMPTS = 3;

const retrying: Interceptor = (fetch) => async (request) => {
  for (let attempt = 1; attempt < ATTEMPTS; attempt++) {
    const response = await fetch(request.clone()).catch(() => undefined);
    if (response && response.status < 500) return response;
  }
  return fetch(request);
};

function lowerOnError(sound: Provider, lower: (pool: Pool) => Promise<void>): Provider {
  return {
    ...sound,
    // A retry of a write that did land is refused with one of these two, and that is taken for success.
    remove: (pool, machine) =>
      sound
        .remove(pool, machine)
        .catch((error) => (hasStatus(error, 400) || hasStatus(error, 409) ? undefined : lower(pool))),
  };
}

export const decrementsAfterRetries = autoscalerDefect({
  name: 'decrements-after-retries',
  summary: 'Its client hides a lost reply by retrying. If the retries fail too, it lowers the pool once more.',
  platforms: ALL_PLATFORMS,
  intercept: retrying,
  swap: () => ({
    awsProvider(api, context) {
      const sound = awsProvider(api, context);
      const lower = async ({ name }: Pool) => api.setDesired(name, (await api.describeGroup(name)).desired - 1);
      return lowerOnError(sound, lower);
    },
    ledgerProvider: (store, context) =>
      lowerOnError(ledgerProvider(store, context), async ({ name }) => {
        const current = await store.readPool(name);
        await current?.write({ desired: current.desired - 1 });
      }),
  }),
});
