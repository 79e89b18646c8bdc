import { planSets, surplus } from '../../machine-controller/plan-sets.ts';
import { setsOf } from '../../machine-controller/pool.ts';
import { swap } from './swap.ts';

export const emptiesOldSet = swap(
  {
    name: 'empties-old-set',
    summary: 'When a scaling event leaves nothing to add or remove, the old set is sized to zero.',
    report: 'https://github.com/gardener/machine-controller-manager/issues/802',
  },
  {
    planSets(pool, order) {
      const total = setsOf(pool).reduce((sum, set) => sum + set.replicas, 0);
      const nothingToShare = total === pool.desired + pool.maxSurge;
      const oldFirst = planSets(pool, order).reverse();
      return oldFirst.map((plan) => {
        const { set } = plan;
        if (!set || set === pool.newest) return plan;
        const replicas = nothingToShare && set.sizedFor !== pool.desired ? 0 : plan.replicas;
        return { set, replicas, remove: surplus(pool, set, replicas, order) };
      });
    },
  },
);
