import { swap } from './swap.ts';

export const quotaFromStatus = swap(
  {
    name: 'quota-from-status',
    summary: "Free slots are worked out from the pool's status, which lags when several machines fail at once.",
    platforms: ['gardener'],
  },
  {
    assignSlots(claims, quota, pool) {
      const free = Math.max(0, quota - Number(pool.object.status?.preservedFailedReplicas ?? 0));
      const waiting = claims.filter((claim) => claim.ground !== 'preserved');
      return free > 0 ? claims : claims.filter((claim) => !waiting.includes(claim));
    },
  },
);
