import { setMaxListeners } from 'node:events';
import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import type { ClockMode } from '../../model/clock-mode.ts';
import type { Executor } from './executor.ts';
import type { ExploreOptions } from './explore-options.ts';
import { investigate } from './findings/investigate.ts';
import type { Setting } from './schedules/setting.ts';
import { search } from './search.ts';
import type { SearchState } from './search-state.ts';
import { STEERING } from './steering.ts';
import { startTimeLimit } from './time-limit.ts';

/**
 * The default budgets. With a real controller each run takes seconds and may end differently the next time, so there
 * are fewer runs and more reruns.
 */
const EFFORT = {
  virtual: { runs: 500, budget: 400, reruns: 1 },
  real: { runs: 100, budget: 24, reruns: 5 },
};

const SAVE_EVERY_MS = 10_000;

export interface Exploration {
  settings: readonly Setting[];
  /** Gives an executor whose runs the signal cuts short. */
  executorFor(signal: AbortSignal | undefined): Executor;
  mode: ClockMode;
  jobs: number;
  save(): Promise<void>;
}

/** One sitting of a search: it shares out the time and the jobs, and saves the state now and then. */
export async function exploreOn(state: SearchState, exploration: Exploration, options: ExploreOptions): Promise<void> {
  const { settings, executorFor, mode, jobs, save } = exploration;
  const { timeMs, failFast, signal, onProgress, steering = STEERING } = options;
  const virtual = mode === 'virtual';
  const effort = EFFORT[virtual ? 'virtual' : 'real'];
  const time = startTimeLimit(timeMs, () => state.causes.filter(({ isDone }) => !isDone).length);
  const ended = AbortSignal.any(signal ? [signal, time.isUp] : [time.isUp]);
  setMaxListeners(0, ended);
  // A virtual run takes only a moment, so nothing cuts it short. Findings can then still be confirmed.
  const cutShort = virtual ? undefined : ended;
  const [limit, executor] = [pLimit(jobs), executorFor(cutShort)];
  const execute: Executor = (...job) => limit(() => time.measure(executor(...job)));
  const failuresBefore = state.tally.results.fail;
  const hasFailed = () => failFast === true && state.tally.results.fail > failuresBefore;
  let saved = performance.now();
  let doing = 'searching';

  async function report(now = doing) {
    doing = now;
    onProgress?.(state.tally, doing);
    if (performance.now() - saved < SAVE_EVERY_MS) return;
    saved = performance.now();
    await save();
  }

  async function investigateCauses(freeJobs: () => number) {
    // Most candidates behind the first are wasted, so only idle processors are given any.
    const processors = settings[0]?.cheapTime ? availableParallelism() : jobs;
    await investigate(state.causes, {
      ...{ ...effort, settings, execute, signal: cutShort, onStep: report },
      width: () => Math.max(1, Math.min(freeJobs(), processors)),
      onRun: (purpose) => state.otherRuns && state.otherRuns[purpose]++,
      isOver: () => ended.aborted || time.endsShrinking(),
    });
    await report('searching');
  }

  state.hasEnded = false;
  await search(state, {
    ...{ settings, steering, execute, jobs, signal: cutShort, investigate: investigateCauses },
    runs: options.runs ?? (timeMs === undefined ? effort.runs : Number.POSITIVE_INFINITY),
    isRepeatable: virtual,
    isOver: () => hasFailed() || ended.aborted || time.endsSearching(),
    // On virtual time an interruption counts no further result, so that a resumed search goes on just as it would have.
    isCounting: () => !hasFailed() && !(virtual && signal?.aborted),
    onResult: report,
  }).finally(time.stop);
  state.hasEnded = !signal?.aborted;
}
