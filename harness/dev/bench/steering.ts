import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createExecutor } from '../../commands/explore/executor.ts';
import { explore, settingOf } from '../../commands/explore/explore.ts';
import { scenarios } from '../../commands/explore/schedules/arbitraries.ts';
import type { Schedule } from '../../commands/explore/schedules/schedule.ts';
import { toContract } from '../../commands/explore/schedules/to-contract.ts';
import { variants } from '../../commands/explore/schedules/variants.ts';
import { sample } from '../../commands/explore/steering.ts';
import { run } from '../../commands/run/run.ts';
import { type Subject, subjectsOf } from '../../commands/run/subjects.ts';
import { titleOf } from '../../contract/contract.ts';
import { selectContracts } from '../../contract/select-contracts.ts';
import { startCluster } from '../../world/clusters/start-cluster.ts';

/** A search that has not failed in this many runs has missed its defect, and counts as this many. */
const MOST_RUNS = 40;
/** Each defect gets the next seed. None of these is used in tests or for tuning. */
const FIRST_SEED = 7001;

interface Target {
  defect: string;
  platform: string;
  seed: number;
}

/** Gives the number of the first run that fails, if one does. */
type Search = (target: Target) => Promise<number | undefined>;

/** The defects that a search can find: those that break an invariant in the first contract that catches them. */
async function* targets(): AsyncGenerator<Target> {
  const seen = new Set<string>();
  let seed = FIRST_SEED;
  for (const { contract } of selectContracts([]).entries) {
    for (const { defect, platforms, cases } of contract.catches) {
      if (seen.has(defect) || cases?.includes(`${contract.case}`) === false) continue;
      if (contract.alongside || contract.replicas) continue;
      seen.add(defect);
      const platform = `${platforms[0]}`;
      const { results } = await run({ contracts: [titleOf(contract)], defect, platform });
      if (results.some(({ broken }) => broken?.some((one) => one !== 'contract')))
        yield { defect, platform, seed: seed++ };
    }
  }
}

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
  for await (const target of targets()) {
    // An earlier release refuses a defect that it does not have.
    const theirs = await search(target).catch((error: Error) => {
      if (error.message.startsWith('--')) return 'unknown' as const;
      throw error;
    });
    if (theirs === 'unknown') continue;
    const ours = await searchWith(explore)(target);
    pairs.push([ours, theirs]);
    row(`${target.defect}, ${target.platform}`, `steered ${ours ?? 'missed'}, ${other} ${theirs ?? 'missed'}`);
  }
  for (const [side, name] of ['steered', other].entries()) {
    const runs = pairs.reduce((total, pair) => total + (pair[side] ?? MOST_RUNS), 0);
    const found = pairs.filter((pair) => pair[side] !== undefined).length;
    const sooner = pairs.filter((pair) => (pair[side] ?? Infinity) < (pair[1 - side] ?? Infinity)).length;
    row(`${name}, ${pairs.length} defects`, `${runs} runs; found ${found}, and ${sooner} of them sooner`);
  }
}
