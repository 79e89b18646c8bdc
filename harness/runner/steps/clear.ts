import { listOf } from '../../contract/terms.ts';
import type { Effect } from './context.ts';

export const clear: Effect<'clear', 'faults'> = (names, { faults }) => listOf(names).forEach(faults.clear);
