import type { Defect } from '../defect.ts';
import { choosesAfresh } from './chooses-afresh.ts';
import { drainTimesOut } from './drain-times-out.ts';
import { drainsUnseenPods } from './drains-unseen-pods.ts';
import { emptiesOldSet } from './empties-old-set.ts';
import { equalPriority } from './equal-priority.ts';
import { evictsProtected } from './evicts-protected.ts';
import { expiresEarly } from './expires-early.ts';
import { forcesPodsOut } from './forces-pods-out.ts';
import { forgetsNamedMachine } from './forgets-named-machine.ts';
import { ignoresHealth } from './ignores-health.ts';
import { ignoresNodeAnnotation } from './ignores-node-annotation.ts';
import { ignoresPreserveRequest } from './ignores-preserve-request.ts';
import { ignoresRelease } from './ignores-release.ts';
import { keepsLastOldMachine } from './keeps-last-old-machine.ts';
import { neverExpires } from './never-expires.ts';
import { neverRecovers } from './never-recovers.ts';
import { newFailureTakesSlot } from './new-failure-takes-slot.ts';
import { noLookAfterCordon } from './no-look-after-cordon.ts';
import { noPreservation } from './no-preservation.ts';
import { preservesDuringRollout } from './preserves-during-rollout.ts';
import { preservesUndrained } from './preserves-undrained.ts';
import { preservesWithoutQuota } from './preserves-without-quota.ts';
import { proportionalScaleIn } from './proportional-scale-in.ts';
import { proportionalScaleOut } from './proportional-scale-out.ts';
import { quotaFromStatus } from './quota-from-status.ts';
import { quotaOfAllZones } from './quota-of-all-zones.ts';
import { replacesPreserved } from './replaces-preserved.ts';
import { reversedAge } from './reversed-age.ts';
import { scaleInFromOld } from './scale-in-from-old.ts';
import { shieldNeverLifted } from './shield-never-lifted.ts';
import { shortensGrace } from './shortens-grace.ts';
import { skipsStoppingPods } from './skips-stopping-pods.ts';
import { staleSizeBlocksRollout } from './stale-size-blocks-rollout.ts';
import { surgeFromStatus } from './surge-from-status.ts';
import { surgeIgnoresDeleting } from './surge-ignores-deleting.ts';
import { terminatesUndrained } from './terminates-undrained.ts';
import { unhealthyBeforeMarked } from './unhealthy-before-marked.ts';
import { unlimitedPreservation } from './unlimited-preservation.ts';
import { unshieldedRollout } from './unshielded-rollout.ts';
import { waitsForDeadPods } from './waits-for-dead-pods.ts';

export const machineControllerDefects: Defect[] = [
  equalPriority,
  choosesAfresh,
  unhealthyBeforeMarked,
  ignoresHealth,
  reversedAge,
  proportionalScaleOut,
  proportionalScaleIn,
  scaleInFromOld,
  emptiesOldSet,
  staleSizeBlocksRollout,
  keepsLastOldMachine,
  surgeFromStatus,
  surgeIgnoresDeleting,
  terminatesUndrained,
  unshieldedRollout,
  shieldNeverLifted,
  forgetsNamedMachine,
  noPreservation,
  unlimitedPreservation,
  newFailureTakesSlot,
  quotaFromStatus,
  ignoresPreserveRequest,
  ignoresNodeAnnotation,
  preservesWithoutQuota,
  ignoresRelease,
  neverExpires,
  expiresEarly,
  replacesPreserved,
  preservesDuringRollout,
  neverRecovers,
  preservesUndrained,
  quotaOfAllZones,
  forcesPodsOut,
  shortensGrace,
  drainsUnseenPods,
  skipsStoppingPods,
  drainTimesOut,
  evictsProtected,
  noLookAfterCordon,
  waitsForDeadPods,
];
