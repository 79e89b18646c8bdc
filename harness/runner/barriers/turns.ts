import type { RunningController } from '../running-controller.ts';
import { Halt } from './waiting.ts';

/** A slow controller is as quiet as a finished one, so barriers need proof that it has had its chance to act. */
export interface Turns {
  /** Waits until every running controller has had this many whole turns. */
  have(count: number): Promise<void>;
  /** Waits for a little progress, which on most clocks is one turn, or until `done`. */
  round(done: () => boolean): Promise<void>;
  /** How many rounds in a row must change nothing before the controllers are at rest. */
  readonly quietRounds: number;
  /** Whether a round shows that a controller still works. One that is asleep might be so for ever. */
  readonly proveLife: boolean;
}

/** How many changes of the fleet count for one round. It bounds the cost of a controller that never stops. */
export const CHANGES_IN_A_ROUND = 20;

export function runningOf(controllers: Iterable<RunningController>): RunningController[] {
  const running = [...controllers].filter(({ state }) => state === 'running');
  if (running.length === 0) throw new Halt('stuck', 'No controller is running, so none can have a turn.');
  return running;
}
