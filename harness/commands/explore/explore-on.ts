import { availableParallelism } from 'node:os';
import type { ClockMode } from '../../model/clock-mode.ts';
import type { Executor } from './executor.ts';
import type { ExploreOptions } from './explore-options.ts';
import { investigate } from './findings/investigate.ts';
import type { Setting } from './schedules/setting.ts';
import { search } from './search.ts';
import type { SearchState } from './search-state.ts';

/**
 * The default budgets. With a real controller each run takes seconds and may end differently the next time, so there
 * are fewer runs and more reruns.
 */
const EFFORT = {
  virtual: { runs: 500, budget: 400, reruns: 1 },
  real: { runs: 100, budget: 24, reruns: 5 },
};

/** Once something has been found, more is likely to be. No schedule then starts after this share of `--time`. */
const SHARE_OF_SEARCH = 0.9;
/** The least time that shrinking gets, so that even the shortest search gives a case that can be read. */
const LEAST_SHRINKING_MS = 10_000;
const SAVE_EVERY_MS = 10_000;

export interface Exploration {
  settings: readonly Setting[];
  execute: Executor;
  mode: ClockMode;
  jobs: number;
  save(): Promise<void>;
}

/** One sitting of a search: it divides the time between searching and shrinking, and saves the state now and then. */
export async function exploreOn(state: SearchState, exploration: Exploration, options: ExploreOptions): Promise<void> {
  const { settings, execute, mode, jobs, save } = exploration;
  const { timeMs = Number.POSITIVE_INFINITY, failFast, signal, onProgress } = options;
  const virtual = mode === 'virtual';
  const effort = EFFORT[virtual ? 'virtual' : 'real'];
  // A virtual run takes only a moment, so an interruption does not cut it short. Findings can then still be confirmed.
  const cutShort = virtual ? undefined : signal;
  const start = performance.now();
  const failuresBefore = state.tally.results.fail;
  const isPast = (ms: number) => signal?.aborted === true || performance.now() - start > ms;
  const hasFailed = () => failFast === true && state.tally.results.fail > failuresBefore;
  let last = { time: start, doing: 'searching', saved: start };

  async function report(doing: string) {
    const time = performance.now();
    if (last.doing === 'searching') state.durationMs += time - last.time;
    const isDue = time - last.saved > SAVE_EVERY_MS;
    last = { time, doing, saved: isDue ? time : last.saved };
    onProgress?.(state.tally, doing);
    if (isDue) await save();
  }

  async function investigateCauses() {
    await investigate(state.causes, {
      ...{ ...effort, settings, execute, signal: cutShort, onStep: report },
      // Most candidates behind the first are wasted, so only idle processors are given any.
      width: settings[0]?.cheapTime ? Math.min(jobs, availableParallelism()) : jobs,
      isOver: () => isPast(Math.max(timeMs, LEAST_SHRINKING_MS)),
    });
    await report('searching');
  }

  state.hasEnded = false;
  await search(state, {
    ...{ settings, execute, jobs, signal: cutShort, investigate: investigateCauses },
    runs: options.runs ?? (options.timeMs === undefined ? effort.runs : Number.POSITIVE_INFINITY),
    // Only on virtual time is a run the same every time, so nothing is lost if the jobs matter on the other clocks.
    ahead: virtual ? 0 : 2 * jobs,
    isOver: () => hasFailed() || isPast(timeMs * (state.causes.length > 0 ? SHARE_OF_SEARCH : 1)),
    // On virtual time an interruption counts no further result, so that a resumed search goes on just as it would have.
    isCounting: () => !hasFailed() && !(virtual && signal?.aborted),
    onResult: () => report('searching'),
  });
  state.hasEnded = !signal?.aborted;
}
