import type { Work } from './operation-kind.ts';
import type { OperationName } from './operations.ts';
import type { PoolDraft } from './schedule.ts';

interface WorkKind {
  /** The operation that brings the work about, with those of its amounts that do. */
  name: OperationName;
  amounts: number[];
  /** Changes a pool so that the work is possible in it. `isLate` says that other episodes come first. */
  fit?(pool: PoolDraft, isLate: boolean): PoolDraft;
}

/** A pool starts with room for one more machine at least, which earlier episodes may have used up. */
const roomy = (pool: PoolDraft, isLate: boolean): PoolDraft => (isLate ? { ...pool, headroom: 0 } : pool);

/** Adds a machine that can go. Earlier episodes must not bring the pool down to its minimum, so one more is pinned. */
const withSpare = (load: PoolDraft['machines'][number]) => (pool: PoolDraft, isLate: boolean) => {
  const { machines, min } = isLate ? { machines: pool.machines.with(0, 'pinned'), min: 0 } : pool;
  return { ...pool, min: min % machines.length, machines: [...machines, load] };
};

/** What a fault of the platform can obstruct. Each takes place in the first pool, and `idle` on its last machine. */
export const WORK: Record<Work, WorkKind> = {
  demand: { name: 'demand', amounts: [1, 2, 3], fit: roomy },
  idle: { name: 'idle', amounts: [0], fit: withSpare('pinned') },
  consolidation: { name: 'light-demand', amounts: [0], fit: withSpare('movable') },
  'scale-in': { name: 'resize', amounts: [0, 2], fit: withSpare('movable') },
  'scale-out': { name: 'resize', amounts: [1, 3], fit: roomy },
  rollout: { name: 'rollout', amounts: [0, 1, 2, 3] },
  drift: { name: 'drift', amounts: [0], fit: (pool, isLate) => roomy(withSpare('movable')(pool, isLate), isLate) },
};
