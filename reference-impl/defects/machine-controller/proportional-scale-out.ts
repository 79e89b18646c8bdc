import { planSets } from '../../machine-controller/plan-sets.ts';
import { swap } from './swap.ts';

export const proportionalScaleOut = swap(
  {
    name: 'proportional-scale-out',
    summary: 'A scale-out during a rollout is shared between the old set and the new.',
    report: 'https://github.com/gardener/machine-controller-manager/issues/754',
  },
  {
    planSets: (pool, order) =>
      planSets(pool, order).map((plan) => {
        const { set } = plan;
        if (!set || set === pool.newest || set.replicas === 0) return plan;
        if (set.sizedFor < pool.desired) {
          const share = (pool.desired + pool.maxSurge) / (set.sizedFor + pool.maxSurge);
          return { set, replicas: Math.round(set.replicas * share), remove: [] };
        }
        // Having grown, the set keeps its size while its extra machines start.
        const starting = set.machines.length < set.replicas || set.machines.some((machine) => !machine.node);
        return starting ? { set, replicas: set.replicas, remove: [] } : plan;
      }),
  },
);
