import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { ExploreReport } from '../commands/explore/report.ts';
import { writeWhole } from '../system/files/write-whole.ts';

/**
 * Withdraws the reports that an earlier command left in `--out`. It runs before the command line is parsed in earnest,
 * and reads it leniently, because a misspelt flag or command must not leave an old green report behind either.
 */
export async function withdrawEarlierReports(args: string[]): Promise<void> {
  const isAskingOnly = args[0] === 'help' || args.some((word) => ['-h', '--help', '-V', '--version'].includes(word));
  const out = flagValue('out', args);
  if (isAskingOnly || out === undefined || !existsSync(out)) return;
  if (args[0] === 'explore') return withdrawExploration(out, flagValue('shard', args));

  // `merge` may write into the folder of one of its shards, and has yet to read that shard's report.
  const { positionals } = parseLeniently('out', args);
  const own = [out, join(out, 'report.json')].filter(existsSync).map((path) => realpathSync(path));
  const isInput =
    args[0] === 'merge' && positionals.some((path) => existsSync(path) && own.includes(realpathSync(path)));
  await (await import('../reports/out-folder.ts')).withdrawReports(out, isInput ? ['report.json'] : []);
}

/**
 * `explore` and the other commands write different reports, and may share a folder. Once one of them has been refused,
 * the other's reports are withdrawn too, because whatever is published from that folder next would look green.
 */
export async function withdrawOtherReports(args: string[]): Promise<void> {
  const out = flagValue('out', args);
  if (out === undefined || !existsSync(out)) return;
  if (args[0] === 'explore') await (await import('../reports/out-folder.ts')).withdrawReports(out);
  else await withdrawExploration(out, 'every shard');
}

const parseLeniently = (flag: string, args: string[]) =>
  parseArgs({ args, strict: false, options: { [flag]: { type: 'string' } } });

function flagValue(flag: string, args: string[]): string | undefined {
  const value = parseLeniently(flag, args).values[flag];
  return typeof value === 'string' ? value : undefined;
}

const NOT_STARTED: ExploreReport = {
  apiVersion: 'scalesafe/v1',
  kind: 'ExploreReport',
  seed: 0,
  runs: 0,
  durationMs: 0,
  interrupted: true,
  results: { pass: 0, fail: 0, idle: 0, inconclusive: 0, error: 0 },
  faults: {},
  findings: [],
  troubles: [],
};

/** The shards of a search may share a folder, so each withdraws only its own report, if it can tell which that is. */
async function withdrawExploration(out: string, shard: string | undefined) {
  const [{ isOwnReport }, { prepareOut }] = await Promise.all([
    import('../reports/back-up-foreign.ts'),
    import('../reports/out-folder.ts'),
  ]);
  await prepareOut(out);
  const [index = 0, count = 0] =
    /^(\d+)\/(\d+)$/
      .exec(shard ?? '')
      ?.slice(1)
      .map(Number) ?? [];
  const names =
    index >= 1 && index <= count
      ? [`explore-${index}-of-${count}.json`]
      : shard === undefined
        ? ['explore.json']
        : readdirSync(out).filter((name) => /^explore(-\d+-of-\d+)?\.json$/.test(name));
  for (const file of names.map((name) => join(out, name))) {
    if (await isOwnReport(file)) await writeWhole(file, `${JSON.stringify(NOT_STARTED, null, 2)}\n`);
  }
}
