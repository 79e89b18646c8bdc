import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { explore } from '../../commands/explore/explore.ts';
import { STEERING, type Steering } from '../../commands/explore/steering.ts';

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
  ['stale-size-write', 'rancher', 9001],
  ['skips-drain', 'aws', 9002],
  ['lowers-without-naming', 'aws', 9003],
  ['decrement-on-retry', 'rancher', 9004],
  ['skip-if-marked', 'rancher', 9005],
  ['decrements-after-retries', 'aws', 9006],
  ['gives-up-on-rejection', 'rancher', 9007],
  ['decrement-on-restart', 'rancher', 9008],
  ['ignores-min', 'rancher', 9009],
  ['ignores-max', 'rancher', 9010],
  ['stale-placeholder-count', 'aws', 9012],
  ['recheck-then-write', 'aws', 9013],
  ['withdraws-twice', 'aws', 9014],
  ['withdraws-whole-request', 'aws', 9015],
  ['unprotects-group', 'aws', 9016],
  ['unregistered-is-placeholder', 'aws', 9017],
  ['ignores-release', 'gardener', 9018],
];

/** The same scenarios and faults, chosen with no memory of what has been seen or tried. Any pass may be varied. */
const UNSTEERED: Steering = {
  learn(experience, choice, summary) {
    const behaviours = summary.result === 'pass' ? ['passed'] : [];
    experience.seen = {};
    STEERING.learn(experience, choice, { ...summary, behaviours, minutes: 0 });
  },
  nextSchedule(situation, seed, run) {
    Object.assign(situation.experience, { seen: {}, tried: {}, variants: {} });
    return STEERING.nextSchedule(situation, seed, run);
  },
};

/** Each defect is searched for once with each of these added to its seed, since one search says little. */
const SEED_OFFSETS = [0, 100, 200];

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

/**
 * Counts the runs that the search needs to find each defect of the reference. It is compared with itself unsteered,
 * and with the release that is built in the folder SCALESAFE_EARLIER_BUILD, if that is set.
 */
export async function benchSteering(row: (what: string, result: string) => void): Promise<void> {
  const folder = process.env.SCALESAFE_EARLIER_BUILD;
  const builds: Record<string, typeof explore> = {
    steered: explore,
    unsteered: (options) => explore({ ...options, steering: UNSTEERED }),
  };
  if (folder) {
    const url = pathToFileURL(join(folder, 'dist/harness/commands/explore/explore.js'));
    builds['earlier build'] = (await import(url.href)).explore;
  }
  const sides = Object.entries(builds).map(([name, one]) => ({
    name,
    search: searchWith(one),
    runs: 0,
    found: 0,
    cpuMs: 0,
  }));
  for (const [defect, platform, seed] of TARGETS) {
    const results: string[] = [];
    for (const side of sides) {
      const before = process.cpuUsage();
      const runs: (number | undefined)[] = [];
      for (const offset of SEED_OFFSETS) runs.push(await side.search({ defect, platform, seed: seed + offset }));
      const { user, system } = process.cpuUsage(before);
      side.cpuMs += (user + system) / 1000;
      side.runs += runs.reduce((total: number, run) => total + (run ?? MOST_RUNS), 0);
      side.found += runs.filter(Boolean).length;
      results.push(`${side.name} ${runs.map((run) => run ?? '-').join(' ')}`);
    }
    row(`${defect}, ${platform}`, results.join(', '));
  }
  for (const { name, runs, found, cpuMs } of sides)
    row(
      `${name}, ${TARGETS.length * SEED_OFFSETS.length} searches`,
      `found ${found} in ${runs} runs, ${Math.round(cpuMs / 1000)} s of CPU`,
    );
}
