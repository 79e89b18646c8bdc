import { TIMEOUTS } from '../../model/timeouts.ts';
import type { RunningController } from '../running-controller.ts';
import { CHANGES_IN_A_ROUND, runningOf, type Turns } from './turns.ts';
import type { Waiting } from './waiting.ts';

interface SleepingTurnsOptions {
  /** Resolves when every controller is asleep and nothing is on its way to or from one. */
  asleep(): Promise<void>;
  waiting: Waiting;
  controllers: readonly RunningController[];
  horizonMs: number;
  /** How many times the fleet has changed so far. */
  changes(): number;
}

/** Turns under fast-forward. A controller that is asleep has done all that it will do until a timer or a change. */
export function sleepingTurns({ asleep, waiting, controllers, horizonMs, changes }: SleepingTurnsOptions): Turns {
  /** A polling controller has a new turn once it has woken and asked something. An event-driven one needs only to be up. */
  function proofFor(running: RunningController): () => boolean {
    const { loops, requests, controller } = running;
    if (typeof controller.loop === 'object') return () => running.loops > loops;
    return () => running.requests > (controller.loop === 'probe' ? 0 : requests);
  }

  return {
    async have(count) {
      await asleep();
      for (let had = 0; had < count; had++) {
        const running = runningOf(controllers);
        const proofs = running.map(proofFor);
        if (running.some(({ controller }) => typeof controller.loop !== 'object'))
          await waiting.until(() => false, TIMEOUTS.turn);
        const woke = await waiting.until(() => proofs.every((proven) => proven()), horizonMs);
        await asleep();
        // It has slept through a horizon, so no number of further turns would make it act.
        if (!woke) return;
      }
    },
    async round(done) {
      runningOf(controllers);
      // The round ends early in a fleet that keeps changing, so that a restless one is soon found out.
      const most = changes() + CHANGES_IN_A_ROUND;
      if (!(await waiting.until(() => done() || changes() >= most, TIMEOUTS.turn))) await asleep();
    },
    quietRounds: 1,
    proveLife: false,
  };
}
