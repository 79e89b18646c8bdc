import { quotaOf } from '../../machine-controller/gardener/preservation-slots.ts';
import { swap } from './swap.ts';

export const quotaOfAllZones = swap(
  {
    name: 'quota-of-all-zones',
    summary: "Each zone's deployment uses the quota of the whole worker pool.",
    platforms: ['gardener'],
  },
  {
    quotaOf: (pool, pools) =>
      quotaOf(pool) === undefined ? undefined : pools.reduce((sum, zone) => sum + (quotaOf(zone) ?? 0), 0),
  },
);
