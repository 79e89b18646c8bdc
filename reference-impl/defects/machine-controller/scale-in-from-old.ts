import { planSets, surplus } from '../../machine-controller/plan-sets.ts';
import { swap } from './swap.ts';

export const scaleInFromOld = swap(
  {
    name: 'scale-in-from-old',
    summary: 'A scale-in during a rollout comes out of the old set alone, as if the new machines worked.',
  },
  {
    planSets: (pool, order) =>
      planSets(pool, order).map((plan) => {
        const { set } = plan;
        if (!set || set === pool.newest) return plan;
        const scaledIn = set.sizedFor > pool.desired;
        const replicas = scaledIn ? Math.max(0, pool.desired - (pool.newest?.replicas ?? 0)) : plan.replicas;
        return { set, replicas, remove: surplus(pool, set, replicas, order) };
      }),
  },
);
