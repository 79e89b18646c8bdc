import { ability } from '../ability.ts';
import type { Effect } from './context.ts';
import { resizeOf } from './scale.ts';

export const rollout: Effect<'rollout', 'plane' | 'fleet'> = (args, { plane, fleet }) =>
  ability(plane, 'rollout')(args.pool, resizeOf(args, fleet));
