import { beginReports, prepareOut, writeJsonReport, writeReports } from '../../reports/out-folder.ts';
import { breaksBuild, type Result, type RunReport } from '../../reports/run-report.ts';
import type { runContract } from '../../runner/run-contract.ts';
import type { Cluster } from '../../world/clusters/cluster.ts';
import { startCluster } from '../../world/clusters/start-cluster.ts';
import { chooseClock } from '../../world/time/choose-clock.ts';
import { throwIfDied } from './cluster-failure.ts';
import type { PlannedTrial } from './plan.ts';
import { type Attempted, attempt, combine, programsOf, unsupportedResult } from './result-of.ts';
import type { RunOptions } from './run-options.ts';
import { startRunThread } from './run-thread.ts';
import { defaultJobs, largeFleetsFirst, threadsFor } from './scheduling.ts';

const bySeed = (a: Attempted, b: Attempted) => a.seed - b.seed;

/** What a command adds to plain results, such as the shard that they belong to and the comparison with a baseline. */
interface Gate {
  shard?: RunReport['shard'];
  /** Whether a run failed in the way that the command looks for. Such a run stands for the repeats of its trial. */
  isSought?(result: Result): boolean;
  warnings?: string[];
  excuse?(result: Result): Result;
  problems?(results: Result[]): string[];
}

/** Runs the trials on one cluster. The report lists results in the order of the trials, not in that of finishing. */
export async function runTrials(
  trials: readonly PlannedTrial[],
  options: RunOptions,
  gate: Gate = {},
): Promise<RunReport> {
  const { out, repeat = 1, signal } = options;
  const onRealServer = (options.cluster ?? 'embedded') !== 'embedded';
  const modes = trials.map(({ controllers }) => chooseClock(options, controllers, onRealServer).mode);
  if (out !== undefined) await prepareOut(out);
  const programs = await programsOf(trials, options);
  const results = new Map<PlannedTrial, Result>();
  const attempts = new Map<PlannedTrial, Attempted[]>(trials.map((trial) => [trial, []]));
  const queue = (modes.includes('fast-forward') ? largeFleetsFirst(trials) : trials).flatMap((trial) =>
    Array.from({ length: trial.unsupported ? 1 : repeat }, (_, index) => ({ trial, index })),
  );
  let saving = Promise.resolve();

  function report(): RunReport {
    const finished = trials.flatMap((trial) => results.get(trial) ?? []);
    const baselineProblems = gate.problems?.(finished) ?? [];
    return {
      apiVersion: 'scalesafe/v1',
      kind: 'RunReport',
      seed: options.seed ?? 1,
      cluster: options.cluster ?? 'embedded',
      results: finished,
      ...(programs.length > 0 && { programs }),
      ...(gate.warnings?.length && { warnings: gate.warnings }),
      ...(gate.shard && { shard: gate.shard }),
      ...(finished.length < trials.length && { notRun: trials.length - finished.length }),
      ...(baselineProblems.length > 0 && { baselineProblems }),
    };
  }

  // The report is saved after each result, so that no finished result is lost if the harness is killed.
  function save(): Promise<void> {
    if (out !== undefined) saving = saving.then(() => writeJsonReport(out, report()));
    return saving;
  }

  async function work(cluster: Cluster, run?: typeof runContract) {
    const ended = AbortSignal.any([signal, cluster.died].filter((one) => one !== undefined));
    for (let next = queue.shift(); next && !signal?.aborted; next = queue.shift()) {
      const { trial, index } = next;
      const done = attempts.get(trial) as Attempted[];
      if (!trial.unsupported) done.push(await attempt(trial, cluster, { ...options, signal: ended }, index, run));
      // If the API server has died, stop with one error. Going on would give each remaining contract a misleading
      // verdict.
      throwIfDied(cluster, trial.controllers);
      if (!trial.unsupported && done.length < repeat) continue;
      const plain = trial.unsupported ? unsupportedResult(trial) : combine(done.sort(bySeed), gate.isSought);
      const result = gate.excuse?.(plain) ?? plain;
      results.set(trial, result);
      options.onResult?.(result);
      if (options.failFast && breaksBuild(result)) queue.length = 0;
      await save();
    }
  }

  if (out !== undefined) await beginReports(out, report());
  const cluster = await startCluster({ ...options, name: options.cluster ?? 'embedded' }, signal);
  const threads = Array.from({ length: threadsFor(modes, queue.length, options) }, () => startRunThread(options));
  try {
    options.onPlan?.(trials);
    const stopAll = (error: unknown) => {
      queue.length = 0;
      throw error;
    };
    const inThisThread = threads.length > 0 ? 1 : (options.jobs ?? defaultJobs(modes, onRealServer));
    const runners = [...Array.from({ length: inThisThread }, () => undefined), ...threads.map(({ run }) => run)];
    const jobs = runners.map((run) => work(cluster, run).catch(stopAll));
    for (const job of await Promise.allSettled(jobs)) if (job.status === 'rejected') throw job.reason;
  } finally {
    await Promise.all([cluster.stop(), ...threads.map(({ stop }) => stop())]);
  }
  if (out !== undefined) await writeReports(out, report());
  return report();
}
