import type { Defect } from '../defect.ts';
import { abandonsSlowDrain } from './abandons-slow-drain.ts';
import { budgetInMemory } from './budget-in-memory.ts';
import { budgetOnlyForDrift } from './budget-only-for-drift.ts';
import { collectsUnrecorded } from './collects-unrecorded.ts';
import { commitsWithoutLook } from './commits-without-look.ts';
import { countsOnlyNodes } from './counts-only-nodes.ts';
import { deletesRefusedPods } from './deletes-refused-pods.ts';
import { drainsBeforeReplacing } from './drains-before-replacing.ts';
import { emptyOnError } from './empty-on-error.ts';
import { forgetsLaunching } from './forgets-launching.ts';
import { ignoresDoNotDisrupt } from './ignores-do-not-disrupt.ts';
import { ignoresDrift } from './ignores-drift.ts';
import { ignoresSelectors } from './ignores-selectors.ts';
import { leavesOrphans } from './leaves-orphans.ts';
import { limitPerBatch } from './limit-per-batch.ts';
import { newTokenOnRetry } from './new-token-on-retry.ts';
import { oneReplacementForAll } from './one-replacement-for-all.ts';
import { relaunchesAfterCrash } from './relaunches-after-crash.ts';
import { skipsEviction } from './skips-eviction.ts';
import { stuckOnVanishedClaim } from './stuck-on-vanished-claim.ts';
import { takesUnlistedForGone } from './takes-unlisted-for-gone.ts';
import { terminatesStoppingPods } from './terminates-stopping-pods.ts';
import { waitsForDeadInstance } from './waits-for-dead-instance.ts';

export const provisionerDefects: Defect[] = [
  forgetsLaunching,
  newTokenOnRetry,
  relaunchesAfterCrash,
  limitPerBatch,
  countsOnlyNodes,
  collectsUnrecorded,
  takesUnlistedForGone,
  ignoresSelectors,
  leavesOrphans,
  drainsBeforeReplacing,
  oneReplacementForAll,
  ignoresDrift,
  budgetInMemory,
  budgetOnlyForDrift,
  deletesRefusedPods,
  terminatesStoppingPods,
  abandonsSlowDrain,
  commitsWithoutLook,
  ignoresDoNotDisrupt,
  emptyOnError,
  waitsForDeadInstance,
  skipsEviction,
  stuckOnVanishedClaim,
];
