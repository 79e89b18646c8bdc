import { type Command, Option } from 'commander';
import type { ExploreOptions } from '../../commands/explore/explore-options.ts';
import { type ExploreReport, exitCodeOf } from '../../commands/explore/report.ts';
import { ROLES } from '../../model/event.ts';
import { UsageError } from '../../model/usage-error.ts';
import { finish, interruptSignal, print, printJson } from '../console.ts';
import {
  addClockFlags,
  addClusterFlags,
  addControllerFlags,
  addStackFlags,
  type Format,
  formatFlag,
  wholeNumber,
} from '../flags.ts';

async function parseTime(text: string): Promise<number> {
  const { duration, toMs } = await import('../../contract/duration.ts');
  if (duration.safeParse(text).success && toMs(text) > 0) return toMs(text);
  throw new UsageError(`--time ${text}: give a duration of up to 168h, with a unit, as in 90s or 20m.`);
}

/** Prints the report of a search, and sets the exit code. */
export async function concludeSearch(report: ExploreReport, format: Format): Promise<void> {
  if (format === 'json') printJson(report);
  else print((await import('../../commands/explore/format-report.ts')).formatReport(report));
  finish(exitCodeOf(report));
}

export function addExplore(program: Command): void {
  const command = program
    .command('explore')
    .description('Search generated fleets and faults for a broken invariant, and shrink each find to a contract.');
  addClockFlags(addClusterFlags(addStackFlags(addControllerFlags(command))))
    .addOption(new Option('--role <role>', 'explore the reference in this role only').choices(ROLES))
    .option('--fleet <file>', "search on this contract's pools, such as an imported fleet.yaml")
    .option('--seed <n>', 'fixes the schedules', wholeNumber(0), 1)
    .option(
      '--runs <n>',
      'how many schedules (default: 500, or 100 on a real clock; no limit with --time)',
      wholeNumber(1),
    )
    .option('--time <duration>', 'search and shrink for this long, such as 20m')
    .option(
      '--jobs <n>',
      'how many may run at once (default: the cores, or twice that on a real clock)',
      wholeNumber(1, 256),
    )
    .option('--shard <i/n>', 'run the ith of n parts of the same search, counting from 1')
    .option('--fail-fast', 'end the search at its first failure')
    .option('--out <folder>', 'write a contract for each finding, the report and the state of the search here')
    .option('--resume', 'go on with the search in --out, for more --time or up to more --runs')
    .addOption(formatFlag())
    .action(async ({ format, time, ...flags }: ExploreOptions & { format: Format; time?: string }) => {
      const signal = interruptSignal();
      const timeMs = time === undefined ? undefined : await parseTime(time);
      const [{ explore }, { showProgress }] = await Promise.all([
        import('../../commands/explore/explore.ts'),
        import('../../commands/explore/show-progress.ts'),
      ]);
      const { onProgress, end } = showProgress();
      await concludeSearch(await explore({ ...flags, timeMs, onProgress, signal }).finally(end), format);
    });
}
