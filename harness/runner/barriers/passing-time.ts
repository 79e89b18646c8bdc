import type { Clock } from '../../../fakes/time/clock.ts';
import { TIMEOUTS } from '../../model/timeouts.ts';
import type { Recorder } from '../../world/recorder.ts';
import type { Waiting } from './waiting.ts';

/** Lets time pass, or less of it if `done` comes to hold, and records that in the journal. */
export type PassTime = (ms: number, done: () => boolean) => Promise<void>;

interface WaitOptions {
  clock: Clock;
  waiting: Waiting;
  recorder: Pick<Recorder, 'record' | 'observe' | 'writeSection'>;
}

export function byWaiting({ clock, waiting, recorder }: WaitOptions): PassTime {
  return async (ms, done) => {
    const start = clock.now();
    await waiting.until(done, ms);
    recorder.record({ type: 'time.advanced', after: { ms: Math.min(ms, clock.now() - start), aged: false } });
  };
}

interface AgeOptions extends WaitOptions {
  /** Moves every timestamp in the world back. */
  age(ms: number): Promise<void>;
  /** Whether a controller seems to be in the middle of something, and so may be waiting on a short timer. */
  isMidway(): boolean;
}

/** Waits for a short span, and for a long one makes the world look that much older. */
export function byAgeing(options: AgeOptions): PassTime {
  const { waiting, recorder, age, isMidway } = options;
  const wait = byWaiting(options);
  return async (ms, done) => {
    if (ms <= TIMEOUTS.shortWait) return wait(ms, done);
    if (isMidway() && (await waiting.until(done, TIMEOUTS.agedGrace))) return;
    await recorder.writeSection({ actor: 'scenario' }, async () => {
      recorder.observe({ type: 'time.advanced', after: { ms, aged: true } });
      await age(ms);
    });
  };
}
