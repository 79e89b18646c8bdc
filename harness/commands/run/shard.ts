import { UsageError } from '../../model/usage-error.ts';
import type { RunReport } from '../../reports/run-report.ts';
import { manifest } from '../../system/files/bundled.ts';
import { chooseClock } from '../../world/time/choose-clock.ts';
import { digestOfData } from '../certify/canonical.ts';
import type { Baseline } from './baseline/baseline.ts';
import type { PlannedTrial } from './plan.ts';
import { programsOf } from './result-of.ts';
import type { RunOptions } from './run-options.ts';

export function parseShard(text: string): { index: number; count: number } {
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new UsageError(`--shard ${text}: write it as i/n, with i from 1 to n, as in 1/2 and 2/2.`);
}

/** Selects every n-th trial, so that each shard gets a share of every suite. `text` is `i/n`, counting from 1. */
export async function takeShard(
  trials: readonly PlannedTrial[],
  text: string,
  options: RunOptions,
  baseline: Baseline | undefined,
): Promise<[PlannedTrial[], RunReport['shard']]> {
  const { index, count } = parseShard(text);
  const shared = Object.entries(await sharedByShards(trials, options, baseline));
  const parts = Object.fromEntries(shared.map(([name, value]) => [name, digestOfData(value)]));
  const shard = { index, count, total: trials.length, plan: digestOfData(parts), parts };
  return [trials.filter((_, place) => place % count === index - 1), shard];
}

/** All that can change a verdict, under the words that `merge` uses for it. No path counts, as machines differ in those. */
async function sharedByShards(trials: readonly PlannedTrial[], options: RunOptions, baseline: Baseline | undefined) {
  const {
    seed = 1,
    repeat = 1,
    cluster = 'embedded',
    kubernetesVersion,
    apiserverImage,
    etcdImage,
    kindImage,
  } = options;
  const programs = await programsOf(trials, options);
  return {
    'contracts or invariants': trials.map(({ contract, invariants, platform }) => [
      contract,
      invariants,
      platform.name,
    ]),
    controller: [...new Set(trials.map(({ controllers }) => controllers[0].name))],
    'replicas or controller alongside': trials.map(({ stack }) => stack ?? {}),
    'binary or image': programs.map(({ binary, image }) => (binary ?? image)?.digest),
    "controller's flags, files or settings": programs.map(({ settingsDigest }) => settingsDigest),
    clock: trials.map(({ controllers }) => chooseClock(options, controllers, cluster !== 'embedded').mode),
    cluster: { cluster, kubernetesVersion, apiserverImage, etcdImage, kindImage },
    'seed or repeats': { seed, repeat },
    baseline: baseline?.known ?? [],
    'release of scalesafe': manifest().version,
  };
}
