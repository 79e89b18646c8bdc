import type { Clock } from '../../../fakes/time/clock.ts';
import { createRealClock } from '../../../fakes/time/real-clock.ts';
import { createVirtualClock } from '../../../fakes/time/virtual-clock.ts';
import type { ClockMode } from '../../model/clock-mode.ts';
import { createFastForwardClock } from './fast-forward/create-fast-forward-clock.ts';
import type { RunClock } from './run-clock.ts';

/** For the clocks that never jump while real work is going on, and so need to be told nothing about it. */
const INDIFFERENT = {
  during: <T>(work: Promise<T>) => work,
  noteTraffic() {},
  adopt: () => ({ noteRequest() {}, release() {}, setPaused() {} }),
} satisfies Omit<RunClock, keyof Clock | 'mode' | 'run' | 'stop'>;

export function createRunClock(mode: ClockMode): RunClock {
  if (mode === 'fast-forward') return createFastForwardClock();
  if (mode === 'virtual') return { ...createVirtualClock(), ...INDIFFERENT, mode, stop() {} };
  return { ...createRealClock(), ...INDIFFERENT, mode, run: (work) => work };
}
