import { availableParallelism } from 'node:os';
import type { ClockMode } from '../../model/clock-mode.ts';
import { ROLES } from '../../model/event.ts';
import { UsageError } from '../../model/usage-error.ts';
import { participantsOf } from '../../runner/run-contract.ts';
import { startCluster } from '../../world/clusters/start-cluster.ts';
import { chooseClock } from '../../world/time/choose-clock.ts';
import { throwIfDied } from '../run/cluster-failure.ts';
import { commandFor } from '../run/rerun.ts';
import { parseShard } from '../run/shard.ts';
import { type Subject, subjectsOf } from '../run/subjects.ts';
import { createExecutor, type Executor, RUN_SEED } from './executor.ts';
import { exploreOn } from './explore-on.ts';
import type { ExploreOptions } from './explore-options.ts';
import { keepSearch } from './keep-search.ts';
import type { ExploreReport } from './report.ts';
import { reportOf } from './report-of.ts';
import { subjectsOnFleet } from './schedules/from-fleet.ts';
import type { Setting } from './schedules/setting.ts';
import { newSearch, type Place } from './search-state.ts';
import { startWorkers } from './start-workers.ts';
import { termsOf } from './terms-of.ts';

export async function explore(options: ExploreOptions): Promise<ExploreReport> {
  const { role, platform, defect, alongside, replicas, out, resume, seed = 1, signal, clock, realTime } = options;
  if (resume && out === undefined) throw new UsageError('--resume needs --out, with the folder of the search.');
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
  const controllers = subjects.flatMap(controllersOf);
  const { mode } = chooseClock(options, controllers, (options.cluster ?? 'embedded') !== 'embedded');
  const places = subjects.map((subject) => placeOf(subject, options));
  const settings = subjects.map((subject) => ({ ...settingOf(subject, mode), fleet }));
  const fresh = newSearch({ seed, shard, places });
  const { state, save } =
    out === undefined
      ? { state: fresh, save: async () => {} }
      : await keepSearch(out, fresh, await termsOf({ subjects, fleet, mode, seed, shard }, options), resume);

  const cluster = await startCluster({ ...options, name: options.cluster ?? 'embedded' }, signal);
  const virtual = mode === 'virtual';
  const jobs = options.jobs ?? (virtual ? 1 : 2) * availableParallelism();
  const workers =
    virtual && jobs > 1 ? startWorkers({ options: { platform, defect, alongside, replicas }, roles }) : undefined;
  const ended = AbortSignal.any([signal, cluster.died].filter((one) => one !== undefined));
  function executorFor(signal: AbortSignal | undefined): Executor {
    const execute = workers?.execute ?? createExecutor(ofRoles, { cluster, clock, realTime, signal });
    // The workers number all subjects, of which a fleet may suit only some.
    return (index, ...rest) => execute(ofRoles.indexOf(subjects[index] as Subject), ...rest);
  }
  try {
    await exploreOn(state, { settings, executorFor, mode, jobs, save }, { ...options, signal: ended }).finally(save);
    throwIfDied(cluster, controllers);
    return reportOf(state, out);
  } finally {
    await Promise.all([workers?.stop(), cluster.stop()]);
  }
}

function placeOf(subject: Subject, options: ExploreOptions): Place {
  const { controller, platform } = subject;
  const flags = commandFor([], subject, options, RUN_SEED).replace('scalesafe run ', '');
  return { controller: controller.name, role: controller.role, platform: platform.name, flags };
}

const controllersOf = ({ controller, alongside }: Subject) =>
  alongside ? ([controller, alongside] as const) : ([controller] as const);

export function settingOf(subject: Subject, mode: ClockMode): Setting {
  const { controller, platform, alongside, replicas } = subject;
  const features = [
    ...platform.features(participantsOf({ controllers: controllersOf(subject) })),
    ...controller.features,
  ];
  const cheapTime = mode === 'virtual' || mode === 'fast-forward';
  return { role: controller.role, features, alongside: alongside?.role, replicas, cheapTime };
}
