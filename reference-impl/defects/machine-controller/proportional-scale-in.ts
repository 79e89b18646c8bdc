import { planSets, surplus } from '../../machine-controller/plan-sets.ts';
import { swap } from './swap.ts';

export const proportionalScaleIn = swap(
  {
    name: 'proportional-scale-in',
    summary: 'A scale-in during a rollout takes working old machines while no new one works.',
    report: 'https://github.com/gardener/machine-controller-manager/issues/754',
  },
  {
    planSets: (pool, order) =>
      planSets(pool, order).map((plan) => {
        if (!plan.set || plan.set === pool.newest) return plan;
        const replicas = Math.min(plan.replicas, pool.desired);
        return { set: plan.set, replicas, remove: surplus(pool, plan.set, replicas, order) };
      }),
  },
);
