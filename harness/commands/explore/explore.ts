import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import type { ClockMode } from '../../model/clock-mode.ts';
import { ROLES } from '../../model/event.ts';
import { UsageError } from '../../model/usage-error.ts';
import { prepareOut } from '../../reports/out-folder.ts';
import { participantsOf } from '../../runner/run-contract.ts';
import { writeWhole } from '../../system/files/write-whole.ts';
import { startCluster } from '../../world/clusters/start-cluster.ts';
import { chooseClock } from '../../world/time/choose-clock.ts';
import { throwIfDied } from '../run/cluster-failure.ts';
import { parseShard } from '../run/shard.ts';
import { type Subject, subjectsOf } from '../run/subjects.ts';
import { contractText } from './contract-text.ts';
import { createExecutor, type Executor } from './executor.ts';
import type { ExploreOptions } from './explore-options.ts';
import { findCauses } from './find-causes.ts';
import { findingOf, placeOf } from './finding-of.ts';
import { subjectsOnFleet } from './from-fleet.ts';
import type { ExploreReport, Finding } from './report.ts';
import type { Setting } from './schedule.ts';
import { search } from './search.ts';
import { shrink } from './shrink.ts';
import { startWorkers } from './start-workers.ts';
import { count, createTally } from './tally.ts';

/**
 * The default budgets. On a real clock each run takes seconds and may end differently the next time, so there are fewer
 * runs and more reruns.
 */
const EFFORT = {
  virtual: { runs: 500, shrinkRuns: 400, reruns: 1 },
  real: { runs: 100, shrinkRuns: 40, reruns: 5 },
};

export async function explore(options: ExploreOptions): Promise<ExploreReport> {
  const { role, platform, defect, out, signal, clock, realTime } = options;
  const shard = options.shard === undefined ? undefined : parseShard(options.shard);
  const roles = role ? [role] : ROLES;
  const ofRoles = (await subjectsOf(options, roles)).filter(({ controller }) => roles.includes(controller.role));
  if (ofRoles.length === 0) {
    throw new UsageError(
      `There is nothing to explore: this controller is no ${role}${platform ? ` on ${platform}` : ''}. Remove --role.`,
    );
  }
  const { fleet, subjects } =
    options.fleet === undefined
      ? { fleet: undefined, subjects: ofRoles }
      : await subjectsOnFleet(options.fleet, ofRoles);
  const controllers = subjects.map(({ controller }) => controller);
  const { mode } = chooseClock(options, controllers, (options.cluster ?? 'embedded') !== 'embedded');
  if (out !== undefined) await prepareOut(out);

  const cluster = await startCluster({ ...options, name: options.cluster ?? 'embedded' }, signal);
  const virtual = mode === 'virtual';
  const jobs = options.jobs ?? (virtual ? 1 : 2) * availableParallelism();
  const workers = virtual && jobs > 1 ? startWorkers({ options: { platform, defect }, roles }) : undefined;
  const ended = AbortSignal.any([signal, cluster.died].filter((one) => one !== undefined));
  try {
    // A virtual run takes only a moment, so an interruption does not abort it. Findings can then still be confirmed.
    const conditions = { cluster, clock, realTime, signal: virtual ? undefined : ended };
    const executeAny = workers?.execute ?? createExecutor(ofRoles, conditions);
    // The workers number all subjects, of which a fleet may suit only some.
    const execute: Executor = (index, generated) => executeAny(ofRoles.indexOf(subjects[index] as Subject), generated);
    const report = await exploreOn({ subjects, execute, mode, jobs, shard, fleet }, { ...options, signal: ended });
    if (out !== undefined) {
      const name = shard ? `explore-${shard.index}-of-${shard.count}.json` : 'explore.json';
      await writeWhole(join(out, name), `${JSON.stringify(report, null, 2)}\n`);
    }
    throwIfDied(cluster, controllers);
    return report;
  } finally {
    await Promise.all([workers?.stop(), cluster.stop()]);
  }
}

interface Exploration {
  subjects: Subject[];
  execute: Executor;
  mode: ClockMode;
  jobs: number;
  shard: ExploreReport['shard'];
  fleet: Setting['fleet'];
}

async function exploreOn(
  { subjects, execute, mode, jobs, shard, fleet }: Exploration,
  options: ExploreOptions,
): Promise<ExploreReport> {
  const { seed = 1, timeMs = Number.POSITIVE_INFINITY, failFast, signal, onProgress } = options;
  const virtual = mode === 'virtual';
  const effort = EFFORT[virtual ? 'virtual' : 'real'];
  const settings = subjects.map((subject) => ({ ...settingOf(subject, mode), fleet }));
  const tally = createTally();
  const started = performance.now();
  const isOver = (since: number) => signal?.aborted === true || performance.now() - since > timeMs;

  await search({
    settings,
    execute,
    seed,
    jobs,
    runs: options.runs ?? (options.timeMs === undefined ? effort.runs : Number.POSITIVE_INFINITY),
    shard: shard ?? { index: 1, count: 1 },
    isOver: () => isOver(started) || (failFast === true && tally.groups.size > 0),
    onAttempt(attempt) {
      if (signal?.aborted && attempt.runSummary.result === 'error') return;
      count(tally, attempt);
      onProgress?.(tally, 'searching');
    },
  });
  const durationMs = Math.round(performance.now() - started);

  // On virtual time candidates are tried one by one, so that the outcome does not depend on the number of jobs.
  const width = virtual ? 1 : jobs;
  const causes = await findCauses(tally.groups.values(), (group) => {
    onProgress?.(tally, `shrinking a failure of ${group.failure.invariant}`);
    return shrink(group, {
      setting: settings[group.subject] as Setting,
      execute,
      width,
      budget: effort.shrinkRuns,
      isOver: () => isOver(started + durationMs),
    });
  });
  const findings: Finding[] = [];
  for (const cause of causes) {
    onProgress?.(tally, `confirming finding ${findings.length + 1} of ${causes.length}`);
    const runs = signal?.aborted && !virtual ? 0 : effort.reruns;
    findings.push(await findingOf(cause, subjects[cause.subject] as Subject, { execute, runs, width }, options));
  }

  const troubles = [...tally.troubles.values()].sort((a, b) => a.run - b.run);
  return {
    apiVersion: 'scalesafe/v1',
    kind: 'ExploreReport',
    seed,
    ...(shard && { shard }),
    runs: tally.runs,
    durationMs,
    ...(signal?.aborted && { interrupted: true }),
    results: tally.results,
    faults: Object.fromEntries(Object.entries(tally.faults).sort(([a], [b]) => (a < b ? -1 : 1))),
    findings,
    troubles: troubles.map(({ subject, generated, runSummary: { result, message }, count: runs, run: firstRun }) => ({
      ...placeOf(subjects[subject] as Subject),
      result,
      message,
      runs,
      firstRun,
      contract: contractText(generated.document),
    })),
  };
}

function settingOf({ controller, platform }: Subject, mode: ClockMode): Setting {
  const features = [...platform.features(participantsOf({ controllers: [controller] })), ...controller.features];
  return { role: controller.role, features, cheapTime: mode === 'virtual' || mode === 'fast-forward' };
}
