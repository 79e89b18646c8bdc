import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createExecutor } from '../../commands/explore/executor.ts';
import { explore, settingOf } from '../../commands/explore/explore.ts';
import { scenarios } from '../../commands/explore/schedules/arbitraries.ts';
import type { Schedule } from '../../commands/explore/schedules/schedule.ts';
import { toContract } from '../../commands/explore/schedules/to-contract.ts';
import { variants } from '../../commands/explore/schedules/variants.ts';
import { sample } from '../../commands/explore/steering.ts';
import { type Subject, subjectsOf } from '../../commands/run/subjects.ts';
import { startCluster } from '../../world/clusters/start-cluster.ts';

/** A search that has not failed in this many runs has missed its defect, and counts as this many. */
const MOST_RUNS = 40;

interface Target {
  defect: string;
  platform: string;
  seed: number;
}

/** Gives the number of the first run that fails, if one does. */
type Search = (target: Target) => Promise<number | undefined>;

/**
 * The first defects of 0.2.0, in the order of the suites, that break an invariant in the contract that catches them.
 * These seeds are for this benchmark alone: do not tune the search on them.
 */
const TARGETS: [defect: string, platform: string, seed: number][] = [
  ['stale-size-write', 'rancher', 7001],
  ['skips-drain', 'aws', 7002],
  ['lowers-without-naming', 'aws', 7003],
  ['decrement-on-retry', 'rancher', 7004],
  ['skip-if-marked', 'rancher', 7005],
  ['decrements-after-retries', 'aws', 7006],
  ['gives-up-on-rejection', 'rancher', 7007],
  ['decrement-on-restart', 'rancher', 7008],
  ['ignores-min', 'rancher', 7009],
  ['ignores-max', 'rancher', 7010],
  ['stale-placeholder-count', 'aws', 7012],
  ['recheck-then-write', 'aws', 7013],
  ['withdraws-twice', 'aws', 7014],
  ['withdraws-whole-request', 'aws', 7015],
  ['unprotects-group', 'aws', 7016],
  ['unregistered-is-placeholder', 'aws', 7017],
  ['ignores-release', 'gardener', 7018],
];

function searchWith(exploreOfBuild: typeof explore): Search {
  return async (target) => {
    // Unlike `failFast`, an interruption also spares the shrinking.
    const stop = new AbortController();
    const { findings } = await exploreOfBuild({
      ...{ ...target, runs: MOST_RUNS, jobs: 1, signal: stop.signal },
      onProgress: ({ results }) => results.fail > 0 && stop.abort(),
    });
    return findings[0]?.firstRun;
  };
}

/** Today's schedules in rounds of five: a scenario, three variants of it, and a variant of the third. */
const unsteered: Search = async ({ seed, ...flags }) => {
  const subjects = await subjectsOf(flags);
  const setting = settingOf(subjects[0] as Subject, 'virtual');
  const execute = createExecutor(subjects, { cluster: await startCluster({ name: 'embedded' }) });
  let source = scenarios(setting);
  for (let number = 1; number <= MOST_RUNS; number++) {
    const [schedule] = sample(source, 1, seed, number) as [Schedule];
    const { failure, triggers } = await execute(0, toContract(schedule, setting));
    if (failure) return number;
    if (number % 5 === 0) source = scenarios(setting);
    else if (number % 5 === 1 || number % 5 === 4) source = variants(schedule, triggers, setting);
  }
  return undefined;
};

/**
 * Counts the runs that the steered search needs to find each defect of the reference. It is compared with the release
 * that is built in the folder SCALESAFE_EARLIER_BUILD, or else with the same schedules unsteered.
 */
export async function benchSteering(row: (what: string, result: string) => void): Promise<void> {
  const folder = process.env.SCALESAFE_EARLIER_BUILD;
  const earlier =
    folder && (await import(pathToFileURL(join(folder, 'dist/harness/commands/explore/explore.js')).href));
  const [other, search] = earlier ? ['earlier build', searchWith(earlier.explore)] : ['unsteered', unsteered];
  const pairs: (number | undefined)[][] = [];
  for (const [defect, platform, seed] of TARGETS) {
    const target = { defect, platform, seed };
    const theirs = await search(target);
    const ours = await searchWith(explore)(target);
    pairs.push([ours, theirs]);
    row(`${defect}, ${platform}`, `steered ${ours ?? 'missed'}, ${other} ${theirs ?? 'missed'}`);
  }
  for (const [side, name] of ['steered', other].entries()) {
    const runs = pairs.reduce((total, pair) => total + (pair[side] ?? MOST_RUNS), 0);
    const found = pairs.filter((pair) => pair[side] !== undefined).length;
    const sooner = pairs.filter((pair) => (pair[side] ?? Infinity) < (pair[1 - side] ?? Infinity)).length;
    row(`${name}, ${pairs.length} defects`, `${runs} runs; found ${found}, and ${sooner} of them sooner`);
  }
}
