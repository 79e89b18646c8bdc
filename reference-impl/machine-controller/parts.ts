import { deleteOrder } from './delete-order.ts';
import { podsToDrain } from './drain.ts';
import { namedForDeletion } from './gardener/named-deletions.ts';
import { nextPhase } from './gardener/phases.ts';
import { assignSlots, type Claim, expiryOf, quotaOf, wishOf } from './gardener/preservation-slots.ts';
import { planSets } from './plan-sets.ts';
import { isLive, type Pool } from './pool.ts';
import { needsShield } from './shield.ts';

/** The decisions that safety rests on. Each is a pure function, and a defect replaces one of them. */
export interface Parts {
  deleteOrder: typeof deleteOrder;
  planSets: typeof planSets;
  countsAsReplica: typeof isLive;
  podsToDrain: typeof podsToDrain;
  needsShield: typeof needsShield;
  nextPhase: typeof nextPhase;
  namedForDeletion: typeof namedForDeletion;
  quotaOf(pool: Pool, pools: Pool[]): number | undefined;
  wishOf: typeof wishOf;
  expiryOf: typeof expiryOf;
  assignSlots(claims: Claim[], quota: number, pool: Pool): Claim[];
}

export const soundParts: Parts = {
  deleteOrder,
  planSets,
  countsAsReplica: isLive,
  podsToDrain,
  needsShield,
  nextPhase,
  namedForDeletion,
  quotaOf,
  wishOf,
  expiryOf,
  assignSlots,
};
