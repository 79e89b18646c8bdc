import { toMs } from '../../contract/duration.ts';
import type { Effect } from './context.ts';

export const advance: Effect<'advance', 'barriers'> = (time, { barriers }) =>
  time === 'horizon' ? barriers.advanceHorizon() : barriers.advance(toMs(time));
