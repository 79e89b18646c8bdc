import { quotaOf } from '../../machine-controller/gardener/preservation-slots.ts';
import { isRollingOut } from '../../machine-controller/pool.ts';
import { swap } from './swap.ts';

export const preservesWithoutQuota = swap(
  {
    name: 'preserves-without-quota',
    summary: 'A pool with no quota gets a default one.',
    platforms: ['gardener'],
  },
  {
    quotaOf: (pool) => (isRollingOut(pool) ? undefined : (quotaOf(pool) ?? 1)),
  },
);
