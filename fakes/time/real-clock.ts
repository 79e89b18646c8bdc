import type { Clock } from './clock.ts';

interface RealClock extends Clock {
  /** Cancels every timer, now and later, so that nothing built on this clock keeps the process alive. */
  stop(): void;
}

export function createRealClock(): RealClock {
  const timers = new Set<NodeJS.Timeout>();
  let stopped = false;
  return {
    // This source is monotonic, so a journal's times never run backwards when the system clock is adjusted.
    now: () => Math.round(performance.timeOrigin + performance.now()),
    after(ms, callback) {
      if (stopped) return () => {};
      const cancel = () => {
        clearTimeout(timer);
        timers.delete(timer);
      };
      const timer = setTimeout(() => {
        cancel();
        callback();
      }, ms);
      timers.add(timer);
      return cancel;
    },
    stop() {
      stopped = true;
      for (const timer of timers) clearTimeout(timer);
      timers.clear();
    },
  };
}
