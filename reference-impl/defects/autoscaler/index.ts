import type { Defect } from '../defect.ts';
import { actsBeforePodsLoad } from './acts-before-pods-load.ts';
import { collectsUnknownNodes } from './collects-unknown-nodes.ts';
import { cutsGrace } from './cuts-grace.ts';
import { decrementOnRestart } from './decrement-on-restart.ts';
import { decrementOnRetry } from './decrement-on-retry.ts';
import { decrementsAfterRetries } from './decrements-after-retries.ts';
import { firstPageOnly } from './first-page-only.ts';
import { givesUpOnRejection } from './gives-up-on-rejection.ts';
import { givesUpSlowDrain } from './gives-up-slow-drain.ts';
import { holdsDeadNode } from './holds-dead-node.ts';
import { ignoresMax } from './ignores-max.ts';
import { ignoresMin } from './ignores-min.ts';
import { ignoresSafeToEvict } from './ignores-safe-to-evict.ts';
import { ignoresStoppingPods } from './ignores-stopping-pods.ts';
import { lowersDuringRollout } from './lowers-during-rollout.ts';
import { lowersWithoutNaming } from './lowers-without-naming.ts';
import { needsANodeToCopy } from './needs-a-node-to-copy.ts';
import { neverWithdraws } from './never-withdraws.ts';
import { noLookAfterTaint } from './no-look-after-taint.ts';
import { outlivesItsLease } from './outlives-its-lease.ts';
import { overlooksBarePods } from './overlooks-bare-pods.ts';
import { overlooksUpcoming } from './overlooks-upcoming.ts';
import { overridesBudget } from './overrides-budget.ts';
import { raisesAgainOnError } from './raises-again-on-error.ts';
import { raisesWhileBlind } from './raises-while-blind.ts';
import { recheckThenWrite } from './recheck-then-write.ts';
import { replacesItsSpare } from './replaces-its-spare.ts';
import { sizeFromNothing } from './size-from-nothing.ts';
import { skipIfMarked } from './skip-if-marked.ts';
import { skipsDrain } from './skips-drain.ts';
import { spotSizeNeverExpires } from './spot-size-never-expires.ts';
import { staleCachedSize } from './stale-cached-size.ts';
import { stalePlaceholderCount } from './stale-placeholder-count.ts';
import { staleSizeWrite } from './stale-size-write.ts';
import { stuckOnMissingProviderId } from './stuck-on-missing-provider-id.ts';
import { takesErrorForEmpty } from './takes-error-for-empty.ts';
import { trustsAcceptedDelete } from './trusts-accepted-delete.ts';
import { unprotectsGroup } from './unprotects-group.ts';
import { unregisteredIsPlaceholder } from './unregistered-is-placeholder.ts';
import { upcomingInMemory } from './upcoming-in-memory.ts';
import { withdrawsTwice } from './withdraws-twice.ts';
import { withdrawsWholeRequest } from './withdraws-whole-request.ts';

export const autoscalerDefects: Defect[] = [
  decrementOnRetry,
  skipIfMarked,
  decrementOnRestart,
  staleSizeWrite,
  givesUpOnRejection,
  lowersWithoutNaming,
  stalePlaceholderCount,
  recheckThenWrite,
  withdrawsWholeRequest,
  withdrawsTwice,
  unregisteredIsPlaceholder,
  unprotectsGroup,
  neverWithdraws,
  staleCachedSize,
  lowersDuringRollout,
  stuckOnMissingProviderId,
  actsBeforePodsLoad,
  skipsDrain,
  ignoresMin,
  ignoresMax,
  overridesBudget,
  cutsGrace,
  takesErrorForEmpty,
  ignoresStoppingPods,
  givesUpSlowDrain,
  noLookAfterTaint,
  ignoresSafeToEvict,
  overlooksBarePods,
  replacesItsSpare,
  holdsDeadNode,
  firstPageOnly,
  decrementsAfterRetries,
  outlivesItsLease,
  sizeFromNothing,
  raisesWhileBlind,
  overlooksUpcoming,
  upcomingInMemory,
  raisesAgainOnError,
  collectsUnknownNodes,
  needsANodeToCopy,
  trustsAcceptedDelete,
  spotSizeNeverExpires,
];
