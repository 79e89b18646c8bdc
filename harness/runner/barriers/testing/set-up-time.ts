import { createVirtualClock } from '../../../../fakes/time/virtual-clock.ts';
import { createWaiting } from '../waiting.ts';

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const never = () => false;

/** A virtual clock that starts at 0, on which a test schedules what the controllers and the platform do. */
export function setUpTime() {
  const clock = createVirtualClock(0);
  const waiting = createWaiting(clock);
  // A barrier that never returns would otherwise keep the clock jumping for ever.
  const overdue = new Promise((_, reject) =>
    clock.after(300 * MINUTE, () => reject(new Error('The wait had not ended after 5 hours.'))),
  );

  /** Acts after `ms`, and then has the waits looked at again, as a run does after each event. */
  function after(ms, action) {
    clock.after(ms, () => {
      action();
      waiting.recheck();
    });
  }

  function every(ms, action) {
    after(ms, () => {
      action();
      every(ms, action);
    });
  }

  return {
    clock,
    waiting,
    after,
    every,
    /** A condition that comes to hold after `ms`. */
    trueAfter(ms) {
      let holds = false;
      after(ms, () => (holds = true));
      return () => holds;
    },
    /** Runs a wait to its end, and gives its result and the time at which it ended. */
    finish: async (wait) => ({ result: await clock.run(Promise.race([wait, overdue])), at: clock.now() }),
    /** A stand-in for a running controller, which gives its loop sign every `loopMs`, or never. */
    controller({ loopMs = 0, state = 'running', ...settings } = {}) {
      const controller = { role: 'autoscaler', loop: 'reads', quietLoops: 1, patienceMs: MINUTE, ...settings };
      const running = { controller, state, loops: 0, requests: 0 };
      if (loopMs > 0) every(loopMs, () => [running.loops++, running.requests++]);
      return running;
    },
  };
}
