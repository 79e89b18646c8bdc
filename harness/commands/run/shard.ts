import { digestOf } from '../../judge/journal-text.ts';
import { UsageError } from '../../model/usage-error.ts';
import type { RunReport } from '../../reports/run-report.ts';
import type { PlannedTrial } from './plan.ts';

export function parseShard(text: string): { index: number; count: number } {
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new UsageError(`--shard ${text}: write it as i/n, with i from 1 to n, as in 1/2 and 2/2.`);
}

/** Selects every n-th trial, so that each shard gets a share of every suite. `text` is `i/n`, counting from 1. */
export function takeShard(
  trials: readonly PlannedTrial[],
  text: string,
  settings: object,
): [PlannedTrial[], RunReport['shard']] {
  const { index, count } = parseShard(text);
  const identity = trials.map(({ contract, invariants, platform, controllers }) => [
    contract,
    invariants,
    platform.name,
    controllers[0].name,
  ]);
  const plan = digestOf(JSON.stringify([settings, identity]));
  return [trials.filter((_, place) => place % count === index - 1), { index, count, total: trials.length, plan }];
}
