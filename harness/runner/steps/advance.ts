import { toMs } from '../../contract/duration.ts';
import type { Effect } from './context.ts';

export const advance: Effect<'advance', 'barriers'> = (time, { barriers }) => barriers.advance(toMs(time));
