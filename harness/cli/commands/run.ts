import { type Command, Option } from 'commander';
import type { GateOptions } from '../../commands/run/run.ts';
import { interruptSignal } from '../console.ts';
import {
  addClockFlags,
  addClusterFlags,
  addControllerFlags,
  addStackFlags,
  type Format,
  formatFlag,
  setFlag,
  wholeNumber,
} from '../flags.ts';

export function addRun(program: Command): void {
  const command = program
    .command('run')
    .description('Run contracts against a controller.')
    .argument('[contracts...]', 'suites, contracts, files or folders (default: every bundled suite)');
  addClockFlags(addClusterFlags(addStackFlags(addControllerFlags(command))))
    .addOption(new Option('--level <level>', 'only contracts of this level').choices(['required', 'recommended']))
    .addOption(setFlag())
    .option('--seed <n>', 'fixes all that is random', wholeNumber(0), 1)
    .option('--repeat <n>', 'run each contract n times; one whose verdict varies is flaky', wholeNumber(1, 10_000))
    .option('--jobs <n>', 'how many runs may go on at once (default: two or three for each core)', wholeNumber(1, 256))
    .option('--shard <i/n>', 'run the ith of n parts, counting from 1; join them with merge')
    .option('--baseline <file>', 'known failures: only a new one, or an outdated entry, breaks the build')
    .option('--update-baseline', "write this run's failures to the baseline")
    .option('--fail-fast', 'start nothing more after the first result that breaks the build')
    .option('--out <folder>', 'write reports, journals and logs here')
    .addOption(formatFlag())
    .action(async (contracts: string[], { format, ...flags }: GateOptions & { format: Format }) => {
      const signal = interruptSignal();
      const [{ run }, { showProgress }, { conclude }] = await Promise.all([
        import('../../commands/run/run.ts'),
        import('../progress.ts'),
        import('../conclude.ts'),
      ]);
      const { end, ...progress } = showProgress(format);
      const report = await run({ ...flags, ...progress, contracts, signal, threads: true }).finally(end);
      await conclude(report, { format, out: flags.out });
    });
}
