import pLimit from 'p-limit';
import type { Executor } from './executor.ts';
import { countWith, createCause, explanationOf } from './findings/causes.ts';
import { causesOf, type RunSummary } from './run-summary.ts';
import type { Setting } from './schedules/setting.ts';
import { toContract } from './schedules/to-contract.ts';
import type { PlannedRun, SearchState } from './search-state.ts';
import { type Experience, learn, nextSchedule } from './steering.ts';
import { addTally, tallyOf } from './tally.ts';

export interface SearchOptions {
  settings: readonly Setting[];
  execute: Executor;
  /** The highest number that a run may have. */
  runs: number;
  jobs: number;
  /** The least number of runs that are planned before the result of the first is known. */
  ahead: number;
  /** Aborts if runs are being cut short. Their results then say nothing, and they stay in the queue. */
  signal?: AbortSignal;
  /** Asked before each run. */
  isOver(): boolean;
  /** Whether the results of the runs that are under way are still wanted. */
  isCounting(): boolean;
  /** Called after each result has been counted. */
  onResult(): Promise<void>;
  /** Works on the causes that are not done. No run of the search goes on meanwhile. */
  investigate(): Promise<void>;
}

/**
 * A schedule is chosen when the result of one that is a fixed number of runs earlier has been counted. That keeps
 * several jobs busy, and yet the choice does not depend on which of them ends first. The distance grows with the
 * search, since the latest result matters less and less.
 */
const distanceAt = (planned: number) => Math.min(64, 4 + Math.floor(planned / 32));

function plan(state: SearchState, { settings, ahead }: SearchOptions) {
  const { seed, queue, causes, shard: { index, count } = { index: 1, count: 1 } } = state;
  while (queue.length < Math.max(ahead, distanceAt(state.planned))) {
    const run = state.planned * count + index;
    const subject = (state.planned++ + index - 1) % settings.length;
    const situation = {
      setting: settings[subject] as Setting,
      experience: state.experience[subject] as Experience,
      known: causes.filter((cause) => cause.subject === subject),
    };
    queue.push({ run, subject, ...nextSchedule(situation, seed, run) });
  }
}

function count(state: SearchState, planned: PlannedRun, setting: Setting, summary: RunSummary) {
  const { run, subject, schedule } = planned;
  const generated = toContract(schedule, setting);
  addTally(state.tally, tallyOf(run, subject, generated, summary));
  learn(state.experience[subject] as Experience, planned, summary);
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
  const { settings, execute, runs, signal, isOver } = options;
  const limit = pLimit(options.jobs);
  const started = new Map<PlannedRun, Promise<RunSummary | undefined>>();
  let isPaused = false;

  async function attempt(planned: PlannedRun) {
    if (isPaused || isOver()) return void started.delete(planned);
    const { subject, schedule } = planned;
    const summary = await execute(subject, toContract(schedule, settings[subject] as Setting));
    return signal?.aborted && !summary.failure ? undefined : summary;
  }

  function startQueued() {
    for (const planned of state.queue.filter((one) => one.run <= runs && !started.has(one))) {
      const result = limit(attempt, planned);
      // Its error is thrown when its turn comes.
      result.catch(() => {});
      started.set(planned, result);
    }
  }

  async function whilePaused(work: () => Promise<void> | void) {
    isPaused = true;
    await Promise.allSettled(started.values());
    await work();
    isPaused = false;
  }

  async function take(planned: PlannedRun) {
    const summary = await started.get(planned);
    if (!summary) return false;
    started.delete(planned);
    state.queue.splice(state.queue.indexOf(planned), 1);
    count(state, planned, settings[planned.subject] as Setting, summary);
    await options.onResult();
    return true;
  }

  try {
    do {
      if (state.causes.some(({ isDone }) => !isDone)) await whilePaused(options.investigate);
      if (!options.isCounting()) break;
      plan(state, options);
      startQueued();
    } while (await take(state.queue[0] as PlannedRun));
    // A run that has failed must be reported, even if one ahead of it was cut short.
    for (const planned of signal?.aborted ? [...state.queue] : []) await take(planned);
  } finally {
    await whilePaused(() => {});
  }
}
