import { deleteOrder } from './delete-order.ts';
import { drainDeadline, mayEvict, podsToDrain } from './drain.ts';
import { namedForDeletion } from './gardener/named-deletions.ts';
import { nextPhase } from './gardener/phases.ts';
import { assignSlots, expiryOf, quotaOf, wishOf } from './gardener/preservation-slots.ts';
import type { Parts } from './parts.ts';
import { planSets } from './plan-sets.ts';
import { isLive } from './pool.ts';
import { needsShield } from './shield.ts';

export const soundParts: Parts = {
  deleteOrder,
  planSets,
  countsAsReplica: isLive,
  podsToDrain,
  mayEvict,
  drainDeadline,
  needsShield,
  nextPhase,
  namedForDeletion,
  quotaOf,
  wishOf,
  expiryOf,
  assignSlots,
};
