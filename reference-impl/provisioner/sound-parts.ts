import { soundDrainParts } from '../autoscaler/drainer.ts';
import type { Parts } from './context.ts';
import { adoptOrphans, isLost } from './launch.ts';
import { allowanceOf, headroomOf, isDrifted, isLaunching } from './plan.ts';
import { takeSnapshot } from './take-snapshot.ts';
import { hasEnded } from './terminate.ts';

export const soundParts: Parts = {
  ...soundDrainParts,
  takeSnapshot,
  tokenFor: (claim) => claim.uid,
  isLaunching,
  headroomOf,
  isLost,
  adoptOrphans,
  isDrifted,
  allowanceOf,
  vacate: (room, node) => room.vacate(node),
  hasEnded,
};
