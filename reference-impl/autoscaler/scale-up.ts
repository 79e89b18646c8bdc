import { createBackOff } from './back-off.ts';
import { attempt, type Context } from './context.ts';
import type { Parts } from './parts.ts';
import type { Provider } from './provider.ts';
import type { Snapshot } from './snapshot.ts';

/** Returns one loop's worth of scaling up. */
export function createScaleUp(context: Context, provider: Provider, parts: Parts) {
  const outOfCapacity = createBackOff();

  return async ({ pools, nodes, pending }: Snapshot): Promise<void> => {
    outOfCapacity.tick();
    for (const pool of pools) {
      const unmet = await attempt(context, `withdraw from ${pool.name}`, async () =>
        provider.withdrawUnmet?.(pool, pending.length > 0),
      );
      if (unmet) outOfCapacity.start(pool.name);
    }
    for (const [pool, size] of parts.planScaleUp(pools, nodes, pending, outOfCapacity.has)) {
      context.environment.log(`raising ${pool.name} from ${pool.desired} to ${size}`);
      await attempt(context, `raise ${pool.name}`, () => provider.raise(pool, size));
    }
  };
}
