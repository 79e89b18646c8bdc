import { quotaOf } from '../../machine-controller/gardener/preservation-slots.ts';
import { swap } from './swap.ts';

export const preservesDuringRollout = swap(
  {
    name: 'preserves-during-rollout',
    summary: 'Failed machines are kept during a rollout too.',
    platforms: ['gardener'],
  },
  {
    quotaOf: (pool) => quotaOf({ ...pool, old: [] }),
  },
);
