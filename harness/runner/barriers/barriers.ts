import type { PlatformTasks } from '../../../fakes/platform-tasks.ts';
import { TIMEOUTS } from '../../model/timeouts.ts';
import type { PassTime } from './passing-time.ts';
import { CHANGES_IN_A_ROUND, type Turns } from './turns.ts';
import { Halt, type Waiting } from './waiting.ts';

type Condition = () => boolean;

/** The ways in which a step can wait. They mean the same on every clock, so no step asks which one it has. */
export interface Barriers {
  /** Longer than any wait that the controllers make before they act. */
  readonly horizonMs: number;
  /** How long `until` waits. */
  readonly patienceMs: number;
  /** Says whether the condition came to hold. */
  until(done: Condition): Promise<boolean>;
  /** The same, for something that a safe controller may never do. It waits for `ms`, and for at least a horizon. */
  untilOrAfter(done: Condition, ms: number): Promise<boolean>;
  awaitLoops(count: number): Promise<void>;
  advance(ms: number): Promise<void>;
  /** Gives the controllers all the time that they could want, whatever they do in it. */
  advanceHorizon(): Promise<void>;
  /** Waits for a whole horizon in which the fleet does not change. A fleet that never stops changing is `restless`. */
  settle(): Promise<'rest' | 'restless'>;
}

export interface BarrierOptions {
  turns: Turns;
  passTime: PassTime;
  waiting: Waiting;
  horizonMs: number;
  patienceMs: number;
  /** Whether a long wait is instant, so that the controllers see its result only in the turns that follow. */
  needsTurnsAfterWait(): boolean;
  platformTasks: Pick<PlatformTasks, 'busy' | 'nextDueIn'>;
  /** Whether a write is unanswered, or a watch is behind. */
  isGatewayBusy(): boolean;
  /** How many times the fleet has changed so far. */
  changes(): number;
  /** In how many rounds the fleet may change before it counts as restless. */
  busyRounds(): number;
}

const never = () => false;

export function createBarriers(options: BarrierOptions): Barriers {
  const { turns, waiting, horizonMs, patienceMs, platformTasks, changes } = options;

  /** A controller in a tight loop would change the fleet millions of times in a long wait, so that ends the run. */
  function unlessRunaway(ms: number, done: Condition): Condition {
    const before = changes();
    const most = CHANGES_IN_A_ROUND * options.busyRounds() + Math.floor(ms / 60_000);
    return () => {
      if (changes() - before > most)
        throw new Halt('stuck', `The fleet changed more than ${most} times in one wait, and went on changing.`);
      return done();
    };
  }

  const passTime: PassTime = (ms, done) => options.passTime(ms, unlessRunaway(ms, done));
  const awaitPatiently = (done: Condition) => waiting.until(unlessRunaway(patienceMs, done), patienceMs);

  /** Waits for enough rounds in a row in which nothing changed or was under way. Says whether there were. */
  async function awaitRest(budget: { rounds: number }, done: Condition = never): Promise<boolean> {
    for (let quiet = 0; quiet < turns.quietRounds && !done(); ) {
      if (budget.rounds < 0) return false;
      const before = changes();
      await turns.round(done);
      quiet = changes() > before || platformTasks.busy() ? 0 : quiet + 1;
      // A loop sign may itself be a write, which is then still unanswered. So the gateway is asked last, with a grace.
      if (quiet === turns.quietRounds && !done()) {
        const isAnswered = await waiting.until(() => !options.isGatewayBusy(), TIMEOUTS.lastWrite);
        if (!isAnswered || changes() > before) quiet = 0;
      }
      if (quiet === 0) budget.rounds--;
    }
    return true;
  }

  const newBudget = () => ({ rounds: options.busyRounds() });

  return {
    horizonMs,
    patienceMs,
    awaitLoops: turns.have,
    advance: (ms) => passTime(ms, never),
    async advanceHorizon() {
      await passTime(horizonMs, never);
      if (options.needsTurnsAfterWait()) await awaitRest(newBudget());
    },
    async until(done) {
      if (await awaitPatiently(done)) return true;
      // What is awaited may hang on a longer delay of the world's own, such as a pod's grace period.
      const delay = platformTasks.nextDueIn();
      if (delay === undefined) return false;
      await passTime(delay, done);
      return awaitPatiently(done);
    },
    async untilOrAfter(done, ms) {
      await awaitRest(newBudget(), done);
      if (!done()) await passTime(ms, done);
      // A controller may still act within its horizon. That is a wait of its own, so that a short `ms` is never aged.
      if (!done() && horizonMs > ms) await passTime(horizonMs - ms, done);
      await awaitRest(newBudget(), done);
      return done();
    },
    async settle() {
      for (const budget = newBudget(); await awaitRest(budget); budget.rounds--) {
        const before = changes();
        const hasChanged = () => changes() > before;
        await passTime(horizonMs + (platformTasks.nextDueIn() ?? 0), hasChanged);
        // Ageing is instant, so the controllers must still get to see its result.
        if (!(await awaitRest(budget, hasChanged))) break;
        if (!hasChanged() && platformTasks.nextDueIn() === undefined) return 'rest';
      }
      return 'restless';
    },
  };
}
