import { type Pool, staying } from '../provider.ts';
import type { AutoScaling } from './auto-scaling.ts';

/**
 * Makes a provider's `withdrawUnmet`. Lack of capacity is no API error: it shows as a shortfall and a failed
 * activity. Activities are kept for weeks, so one that `withdraw` has dealt with is not held against the next request.
 */
export function onUnmetRequest(api: AutoScaling, withdraw: (pool: Pool) => Promise<void>) {
  const dealtWith = new Map<string, string>();

  return async (pool: Pool): Promise<boolean> => {
    if (staying(pool).length >= pool.desired) return false;
    const failure = await api.lastFailure(pool.name);
    if (failure === undefined || failure === dealtWith.get(pool.name)) return false;
    await withdraw(pool);
    dealtWith.set(pool.name, failure);
    return true;
  };
}
