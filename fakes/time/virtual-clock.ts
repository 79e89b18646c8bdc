import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import FakeTimers from '@sinonjs/fake-timers';
import { type Clock, sleep } from './clock.ts';

const EPOCH = Date.UTC(2030, 0, 1);

interface VirtualClock extends Clock {
  /**
   * Jumps from timer to timer until `work` ends. Time moves only when no promise can make progress, so the work
   * must wait on this clock alone, never on real I/O.
   */
  run<T>(work: Promise<T>): Promise<T>;
  /** Lets `ms` pass, running every timer on the way. */
  advance(ms: number): Promise<void>;
}

export function createVirtualClock(start = EPOCH): VirtualClock {
  const timers = FakeTimers.createClock(start);
  const clock: VirtualClock = {
    now: () => timers.now,
    after(ms, callback) {
      const timer = timers.setTimeout(callback, ms);
      return () => timers.clearTimeout(timer);
    },
    async run(work) {
      let ended = false;
      const end = () => {
        ended = true;
      };
      work.then(end, end);
      for (await yieldToEventLoop(); !ended; await yieldToEventLoop()) {
        if (timers.countTimers() === 0) throw new Error('virtual time is stuck: work remains, but no timer is set');
        timers.next();
      }
      return work;
    },
    advance: (ms) => clock.run(sleep(clock, ms)),
  };
  return clock;
}
