import { planSets } from '../../machine-controller/plan-sets.ts';
import { isRollingOut, setsOf } from '../../machine-controller/pool.ts';
import { swap } from './swap.ts';

export const surgeFromStatus = swap(
  {
    name: 'surge-from-status',
    summary: "Room to surge is worked out from the sets' status, which lags behind their size.",
  },
  {
    planSets(pool, order) {
      const reported = setsOf(pool).reduce((sum, set) => sum + Number(set.object.status?.replicas ?? 0), 0);
      const room = Math.max(0, pool.desired + pool.maxSurge - reported);
      return planSets(pool, order).map((plan) => {
        if (!plan.set || plan.set !== pool.newest || !isRollingOut(pool)) return plan;
        return { ...plan, replicas: Math.min(pool.desired, plan.set.replicas + room) };
      });
    },
  },
);
