import type { Clock } from '../../../fakes/time/clock.ts';
import type { Handler } from '../gateway/call.ts';
import { createRelay } from '../gateway/relay.ts';

/**
 * A clock and a transport that can be paused or cut off. They let the harness pause or kill an in-process controller,
 * as SIGSTOP and SIGKILL do for a separate process.
 */
export interface SimulatedProcess {
  clock: Clock;
  fetch: Handler;
  pause(): void;
  resume(): void;
  cut(): void;
}

export function simulateProcess(clock: Clock, fetch: Handler): SimulatedProcess {
  const timers = new Set<() => void>();
  const relay = createRelay();
  let frozen: { until: Promise<void>; thaw(): void } | undefined;
  let cut = false;

  function pause() {
    let thaw = () => {};
    const until = new Promise<void>((resolve) => {
      thaw = resolve;
    });
    frozen ??= { until, thaw };
  }

  async function whenRunning() {
    while (frozen) await frozen.until;
  }

  return {
    clock: {
      now: () => clock.now(),
      after(ms, callback) {
        if (cut) return () => {};
        const stop = clock.after(ms, function due() {
          if (frozen) return void frozen.until.then(due);
          if (timers.delete(cancel)) callback();
        });
        const cancel = () => {
          timers.delete(cancel);
          stop();
        };
        timers.add(cancel);
        return cancel;
      },
    },
    async fetch(request) {
      await whenRunning();
      try {
        const response = await fetch(request);
        return /[?&]watch=/.test(request.url) ? relay.pass(response, () => (frozen ? [whenRunning()] : [])) : response;
      } finally {
        if (cut) relay.close();
        await whenRunning();
      }
    },
    pause,
    resume() {
      if (cut) return;
      frozen?.thaw();
      frozen = undefined;
    },
    cut() {
      cut = true;
      pause();
      for (const cancel of timers) cancel();
      relay.close();
    },
  };
}
