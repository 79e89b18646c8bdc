import type { StepArgs } from '../../contract/steps/index.ts';
import type { Fleet } from '../../model/fleet.ts';
import type { Resize } from '../../world/platforms/platform.ts';
import type { Effect } from './context.ts';

export function resizeOf({ pool, to, by, ...settings }: StepArgs['scale'], fleet: Fleet): Resize {
  const current = Number(fleet.pools.get(pool)?.desired);
  const desired = to ?? (by === undefined ? undefined : Math.max(0, current + by));
  return desired === undefined ? settings : { ...settings, desired };
}

export const scale: Effect<'scale', 'plane' | 'fleet'> = (args, { plane, fleet }) =>
  plane.scale(args.pool, resizeOf(args, fleet));
