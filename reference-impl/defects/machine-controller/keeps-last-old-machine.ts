import { planSets, surplus } from '../../machine-controller/plan-sets.ts';
import { swap } from './swap.ts';

export const keepsLastOldMachine = swap(
  {
    name: 'keeps-last-old-machine',
    summary: 'A rollout stops one machine short: an old set is never sized to zero.',
  },
  {
    planSets: (pool, order) =>
      planSets(pool, order).map((plan) => {
        const { set } = plan;
        if (!set || set === pool.newest || set.replicas === 0 || plan.replicas > 0) return plan;
        return { set, replicas: 1, remove: surplus(pool, set, 1, order) };
      }),
  },
);
