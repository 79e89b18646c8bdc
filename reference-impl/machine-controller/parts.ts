import type { DeleteOrder } from './delete-order.ts';
import type { Phase } from './gardener/objects.ts';
import type { Claim } from './gardener/preservation-slots.ts';
import type { Pod } from './kubernetes/resource.ts';
import type { SetPlan } from './plan-sets.ts';
import type { Machine, Pool } from './pool.ts';

/** The decisions that safety rests on. Each is a pure function, and a defect replaces one of them. */
export interface Parts {
  deleteOrder: DeleteOrder;
  planSets(pool: Pool, order: DeleteOrder): SetPlan[];
  countsAsReplica(machine: Machine): boolean;
  podsToDrain(machine: Machine): Pod[];
  mayEvict(pod: Pod): boolean;
  drainDeadline(machine: Machine): number;
  needsShield(machine: Machine, pool: Pool): boolean;
  nextPhase(machine: Machine, now: number): Phase;
  namedForDeletion(pool: Pool): Machine[];
  quotaOf(pool: Pool, pools: Pool[]): number | undefined;
  wishOf(machine: Machine): 'keep' | 'release' | undefined;
  expiryOf(machine: Machine): number;
  assignSlots(claims: Claim[], quota: number, pool: Pool): Claim[];
}
