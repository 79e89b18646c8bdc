import { availableParallelism } from 'node:os';
import { poolsOf } from '../../contract/given.ts';
import type { ClockMode } from '../../model/clock-mode.ts';
import type { PlannedTrial } from './plan.ts';
import type { RunOptions } from './run-options.ts';

/** The default number of jobs with `--real-time`. It is high because such a run spends nearly all its time waiting. */
const REAL_TIME_JOBS = 32;

/** A new thread has to load and compile the code, which takes as long as about this many runs of the reference. */
const RUNS_FOR_A_THREAD = 30;

const LARGE_POOL = 100;

/** How many threads to start beside this one. */
export function threadsFor(
  modes: ClockMode[],
  runs: number,
  { threads, jobs = availableParallelism() }: RunOptions,
): number {
  if (!threads || modes.some((mode) => mode !== 'virtual')) return 0;
  return Math.max(0, Math.min(jobs, availableParallelism(), Math.floor(runs / RUNS_FOR_A_THREAD)) - 1);
}

export function defaultJobs(modes: ClockMode[], onRealServer: boolean): number {
  // Virtual time never waits, so a second job in the same thread would gain nothing.
  if (modes.every((mode) => mode === 'virtual')) return 1;
  if (modes.includes('real')) return REAL_TIME_JOBS;
  // A fast-forwarded run waits briefly after each jump, so it takes two to keep a core busy. Others wait for longer.
  return (onRealServer || modes.includes('aged') ? 3 : 2) * availableParallelism();
}

/** A run with a large fleet takes as long as several others, and would be left to end alone if it began late. */
export function largeFleetsFirst(trials: readonly PlannedTrial[]): PlannedTrial[] {
  const isLarge = ({ contract }: PlannedTrial) =>
    poolsOf(contract.given).some(({ machines }) => machines.length >= LARGE_POOL);
  return [...trials.filter(isLarge), ...trials.filter((trial) => !isLarge(trial))];
}
