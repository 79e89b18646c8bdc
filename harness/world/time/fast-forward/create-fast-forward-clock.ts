import { setTimeout as delay, setImmediate as pollSockets } from 'node:timers/promises';
import { formatDuration } from '../../../contract/duration.ts';
import { TIMEOUTS } from '../../../model/timeouts.ts';
import { ClockUnavailable, NeverAsleep, type RunClock } from '../run-clock.ts';
import { pauseBeforeLook } from './pause.ts';
import { followProcessGroup, type ProcessGroup } from './process-group.ts';
import { runNanos } from './vdso.ts';

interface Timer {
  due: number;
  callback(): void;
}

const NANOS_PER_MS = 1_000_000n;

/** How many of these clocks are running in this thread. */
let runs = 0;

/**
 * A clock that unmodified Go programs share with the harness. Whenever they are all asleep and nothing is on its way,
 * it jumps to the next timer, theirs or the harness's.
 */
export function createFastForwardClock(): RunClock {
  let offset = BigInt(Date.now()) * NANOS_PER_MS - runNanos(0n);
  const now = () => Number(runNanos(offset) / NANOS_PER_MS);
  const groups = new Set<ProcessGroup>();
  const slacks = new WeakMap<ProcessGroup, number>();
  const timers = new Set<Timer>();
  const sleepers: (() => void)[] = [];
  let realWork = 0;
  let traffic = 0;
  let lastTraffic = now();
  /** In real time. */
  let lastAsleep = performance.now();
  let hasSeenGo = false;
  let stopped = false;
  let failure: unknown;

  /** Timers that are due together fire in the order in which they were set. */
  function earliest(): Timer | undefined {
    let first: Timer | undefined;
    for (const timer of timers) if (!first || timer.due < first.due) first = timer;
    return first;
  }

  function noteTraffic() {
    traffic++;
    lastTraffic = now();
  }

  /**
   * Threads are read one by one, and one can wake another that has been read already. A request may also be waiting
   * in a socket of the harness. So the sockets are polled after the reading, and no thread may have run since before it.
   */
  async function isQuiet(): Promise<boolean> {
    if (realWork > 0) return false;
    const trafficBefore = traffic;
    const looks = [...groups].map((group) => group.look());
    if (looks.includes(undefined)) return false;
    await pollSockets();
    return (
      realWork === 0 && traffic === trafficBefore && `${[...groups].map((group) => group.history())}` === `${looks}`
    );
  }

  /**
   * The harness's timers fire exactly. A controller's may fire late by its slack once nothing has been sent or received
   * for a while. That saves a jump for each tick of its metrics and its log flusher, but the delays add up in a
   * controller that measures a long wait by counting short ones. So there is no slack unless its file declares one.
   */
  function nextStop(): number {
    const theirs = [...groups].map((group) => {
      const leastJump = Math.min((now() - lastTraffic) / 2, slacks.get(group) ?? 0);
      return Math.max(group.nextTimer(), now() + leastJump);
    });
    return Math.ceil(Math.min(...theirs, earliest()?.due ?? Number.POSITIVE_INFINITY));
  }

  /** Does the next thing that can be done now. Says whether everything had fallen asleep. */
  async function step(): Promise<boolean> {
    const timer = earliest();
    if (timer && timer.due <= now()) {
      timers.delete(timer);
      timer.callback();
      return false;
    }
    if (!(await isQuiet())) return pauseBeforeLook(performance.now() - lastAsleep, runs).then(() => false);
    if (sleepers.length > 0) {
      for (const wake of sleepers.splice(0)) wake();
      return true;
    }
    const target = nextStop();
    if (target === Number.POSITIVE_INFINITY) return delay(1, true);
    offset += BigInt(Math.max(0, target - now())) * NANOS_PER_MS;
    for (const group of groups) group.jump();
    return true;
  }

  function neverAsleep(): NeverAsleep {
    const who = [...groups].find(({ awake }) => awake)?.awake;
    return new NeverAsleep(
      `Time could not be moved on: ${who ? `${who} did not fall asleep` : 'requests kept coming'} in ` +
        `${formatDuration(TIMEOUTS.fallAsleep)}. If the controller is meant to be that busy, use --clock aged or --clock real.`,
    );
  }

  return {
    mode: 'fast-forward',
    now,
    after(ms, callback) {
      const timer = { due: now() + ms, callback };
      if (!stopped) timers.add(timer);
      return () => void timers.delete(timer);
    },
    async run(work) {
      let ended = false;
      const end = () => {
        ended = true;
      };
      work.then(end, end);
      runs++;
      try {
        for (await pollSockets(); !ended; await pollSockets()) {
          if (failure) throw failure;
          if ((await step()) || groups.size === 0) lastAsleep = performance.now();
          else if (performance.now() - lastAsleep > TIMEOUTS.fallAsleep) throw neverAsleep();
        }
      } finally {
        runs--;
      }
      return work;
    },
    stop() {
      stopped = true;
      timers.clear();
    },
    during(work) {
      realWork++;
      return work.finally(() => {
        realWork--;
        traffic++;
      });
    },
    noteTraffic,
    adopt(pid, timerSlackMs = 0) {
      const group = followProcessGroup(pid, { now, offset: () => offset });
      groups.add(group);
      slacks.set(group, timerSlackMs);
      noteTraffic();
      let hasGo = false;
      return {
        noteRequest() {
          try {
            group.followExecs();
            if (hasGo) return;
            const found = group.discover();
            hasGo = found === 'go';
            // A request can outlast its sender, so it proves nothing once a Go program may have sent it and been killed.
            if (found === 'other' && !hasSeenGo && !group.hasHadGo())
              throw new ClockUnavailable('the program that its wrapper starts is not written in Go');
          } catch (error) {
            failure ??= error;
          }
        },
        setPaused(paused) {
          group.setPaused(paused);
          noteTraffic();
        },
        release() {
          hasSeenGo ||= group.hasHadGo();
          groups.delete(group);
          group.close();
        },
      };
    },
    asleep: () => new Promise((resolve) => sleepers.push(resolve)),
  };
}
