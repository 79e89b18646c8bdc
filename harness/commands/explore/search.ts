import type { Executor } from './executor.ts';
import { countWith, createCause, explanationOf } from './findings/causes.ts';
import { causesOf, type RunSummary } from './run-summary.ts';
import type { Setting } from './schedules/setting.ts';
import { toContract } from './schedules/to-contract.ts';
import type { PlannedRun, SearchState } from './search-state.ts';
import type { Experience, Steering } from './steering.ts';
import { addTally, tallyOf } from './tally.ts';

export interface SearchOptions {
  settings: readonly Setting[];
  steering: Steering;
  execute: Executor;
  /** The highest number that a run may have. */
  runs: number;
  jobs: number;
  /**
   * Whether a run is the same every time. The search then is too, whatever the jobs: it counts results in the order of
   * their runs, and pauses for an investigation. Otherwise it counts them as they come, and gives that one of its jobs.
   */
  isRepeatable: boolean;
  /** Aborts if runs are being cut short. Their results then say nothing, and they stay in the queue. */
  signal?: AbortSignal;
  /** Asked before each run. */
  isOver(): boolean;
  /** Whether the results of the runs that are under way are still wanted. */
  isCounting(): boolean;
  /** Called after each result has been counted. */
  onResult(): Promise<void>;
  /** Works on the causes that are not done. `freeJobs` says how many jobs the search is not using at the moment. */
  investigate(freeJobs: () => number): Promise<void>;
}

/**
 * In a repeatable search a schedule is chosen when the result of one that is a fixed number of runs earlier has been
 * counted. That keeps several jobs busy, and yet the choice does not depend on which of them ends first. The distance
 * grows with the search, since the latest result matters less and less.
 */
const distanceAt = (planned: number) => Math.min(64, 4 + Math.floor(planned / 32));

function plan(state: SearchState, { settings, steering, isRepeatable, jobs }: SearchOptions) {
  const { seed, queue, causes, shard: { index, count } = { index: 1, count: 1 } } = state;
  while (queue.length < (isRepeatable ? distanceAt(state.planned) : jobs)) {
    const run = state.planned * count + index;
    const subject = (state.planned++ + index - 1) % settings.length;
    const situation = {
      setting: settings[subject] as Setting,
      experience: state.experience[subject] as Experience,
      known: causes.filter((cause) => cause.subject === subject),
    };
    queue.push({ run, subject, ...steering.nextSchedule(situation, seed, run) });
  }
}

function count(state: SearchState, planned: PlannedRun, summary: RunSummary, { settings, steering }: SearchOptions) {
  const { run, subject, schedule } = planned;
  const generated = toContract(schedule, settings[subject] as Setting);
  state.queue.splice(state.queue.indexOf(planned), 1);
  addTally(state.tally, tallyOf(run, subject, generated, summary));
  steering.learn(state.experience[subject] as Experience, planned, summary);
  const { failure } = summary;
  if (failure) {
    const cause = createCause(subject, { schedule, document: generated.document, failure }, run);
    const known = explanationOf(cause, state.causes);
    return void (known ? countWith(known, cause) : state.causes.push(cause));
  }
  const armed = causesOf(generated.factors);
  for (const cause of state.causes) {
    if (cause.subject === subject && cause.best.failure.causes.every((one) => armed.includes(one))) cause.spared++;
  }
}

/** Takes a search further. A new kind of failure is shrunk at once, so that the schedules after it can avoid it. */
export async function search(state: SearchState, options: SearchOptions): Promise<void> {
  const { settings, execute, runs, jobs, isRepeatable, signal } = options;
  const running = new Map<PlannedRun, Promise<void>>();
  const results = new Map<PlannedRun, RunSummary>();
  /** The causes that an investigation has begun with. One that it leaves undone has run out of time. */
  const taken = new WeakSet<object>();
  let investigation: Promise<void> | undefined;
  let failure: { error: unknown } | undefined;

  const keepError = (error: unknown) => {
    failure ??= { error };
  };
  const underWay = () => [...running.values(), ...(investigation ? [investigation] : [])];
  const hasNewCause = () => state.causes.some((cause) => !cause.isDone && !taken.has(cause));
  const isPaused = () => isRepeatable && (investigation !== undefined || hasNewCause());

  async function attempt(planned: PlannedRun) {
    const { subject, schedule } = planned;
    const summary = await execute(subject, toContract(schedule, settings[subject] as Setting));
    if (summary.failure || !signal?.aborted) results.set(planned, summary);
  }

  function startInvestigation() {
    if (investigation || !hasNewCause() || running.size >= (isRepeatable ? 1 : jobs)) return;
    for (const cause of state.causes) taken.add(cause);
    investigation = options
      .investigate(() => jobs - running.size)
      .catch(keepError)
      .finally(() => (investigation = undefined));
  }

  function startRuns() {
    if (isPaused() || !options.isCounting()) return;
    plan(state, options);
    for (const planned of state.queue.filter((one) => one.run <= runs && !running.has(one) && !results.has(one))) {
      if (underWay().length >= jobs || options.isOver()) return;
      const ended = attempt(planned).catch(keepError);
      running.set(
        planned,
        ended.finally(() => running.delete(planned)),
      );
    }
  }

  /** Counts one result, and says whether there was one to count. */
  async function countNext() {
    const planned = state.queue.slice(0, isRepeatable ? 1 : undefined).find((one) => results.has(one));
    if (!planned || isPaused() || !options.isCounting()) return false;
    count(state, planned, results.get(planned) as RunSummary, options);
    results.delete(planned);
    await options.onResult();
    return true;
  }

  try {
    for (let last = performance.now(); !failure; ) {
      startInvestigation();
      startRuns();
      const isSearching = running.size > 0;
      const pending = underWay();
      if (!(await countNext())) {
        if (pending.length === 0) break;
        await Promise.race(pending);
      }
      const now = performance.now();
      if (isSearching) state.durationMs += now - last;
      last = now;
    }
  } finally {
    await Promise.all(underWay());
  }
  if (failure) throw failure.error;
}
