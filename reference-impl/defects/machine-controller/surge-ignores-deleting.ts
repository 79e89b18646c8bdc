import { planSets } from '../../machine-controller/plan-sets.ts';
import { isLive } from '../../machine-controller/pool.ts';
import { swap } from './swap.ts';

export const surgeIgnoresDeleting = swap(
  {
    name: 'surge-ignores-deleting',
    summary: 'An old machine stops counting towards the surge limit as soon as its deletion starts.',
    report: 'https://github.com/kubernetes-sigs/cluster-api/issues/3417',
  },
  {
    planSets(pool, order) {
      const old = pool.old.map((set) => ({ ...set, machines: set.machines.filter(isLive) }));
      return planSets({ ...pool, old }, order);
    },
  },
);
