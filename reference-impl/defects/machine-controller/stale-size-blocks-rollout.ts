import { planSets } from '../../machine-controller/plan-sets.ts';
import { setsOf } from '../../machine-controller/pool.ts';
import { swap } from './swap.ts';

export const staleSizeBlocksRollout = swap(
  {
    name: 'stale-size-blocks-rollout',
    summary: 'A set of the right size with an outdated size annotation is taken for a scaling event, for ever.',
    report: 'https://github.com/gardener/machine-controller-manager/issues/815',
  },
  {
    planSets(pool, order) {
      const [only, ...others] = setsOf(pool).filter((set) => set.replicas > 0);
      const stuck = others.length === 0 && only?.replicas === pool.desired && only.sizedFor !== pool.desired;
      return stuck ? [] : planSets(pool, order);
    },
  },
);
