import { type Clock, sleep } from '../../../fakes/time/clock.ts';
import { formatDuration } from '../../contract/duration.ts';
import { TIMEOUTS } from '../../model/timeouts.ts';
import type { RunningController } from '../running-controller.ts';
import { runningOf, type Turns } from './turns.ts';
import { Halt, type Waiting } from './waiting.ts';

interface CountedTurnsOptions {
  clock: Clock;
  waiting: Waiting;
  controllers: readonly RunningController[];
  patienceMs: number;
  quietRounds: number;
  /** Makes a change that an event-driven controller must answer. The result says whether it has. */
  probe(): Promise<() => boolean>;
}

/** Turns as a controller's traffic shows them: a polling controller's loop signs, or the answers to a probe. */
export function countedTurns(options: CountedTurnsOptions): Turns {
  const { clock, waiting, controllers, patienceMs, quietRounds, probe } = options;

  async function challenge(running: RunningController): Promise<() => boolean> {
    const { loops, controller } = running;
    if (controller.loop !== 'probe') return () => running.loops > loops;
    await sleep(clock, TIMEOUTS.probeGap[controller.inProcess ? 'inProcess' : 'external']);
    return probe();
  }

  /** Waits until every running controller has begun a loop, or has answered a probe, after this moment. */
  async function round(done: () => boolean): Promise<void> {
    const running = runningOf(controllers);
    const proofs = await Promise.all(running.map(challenge));
    if (await waiting.until(() => done() || proofs.every((proven) => proven()), patienceMs)) return;
    const { role, loop } = (running[proofs.findIndex((proven) => !proven())] as RunningController).controller;
    const sign =
      loop === 'probe' ? 'answer to a probe' : loop === 'reads' ? 'read of a pool' : `${loop.method} ${loop.path}`;
    throw new Halt(
      'stuck',
      `There is no proof that the ${role} had its turn: no ${sign} in ${formatDuration(patienceMs)}.`,
    );
  }

  return {
    round,
    async have(count) {
      // The loop that is under way may have read the old state, so there is one round more than was asked for.
      for (let begun = 0; begun <= count; begun++) await round(() => false);
    },
    quietRounds,
    proveLife: true,
  };
}
