import { type Command, Option } from 'commander';
import type { RunOptions } from '../../session/run.ts';
import { finish, interruptSignal, print, printJson } from '../console.ts';
import { addClusterFlags, addControllerFlags, type Format, formatFlag, setFlag, wholeNumber } from '../flags.ts';

export function addRun(program: Command): void {
  const command = program
    .command('run')
    .description('Run contracts against a controller.')
    .argument('[contracts...]', 'suites, contracts, files or folders (default: every bundled suite)');
  addClusterFlags(addControllerFlags(command))
    .addOption(new Option('--level <level>', 'only contracts of this level').choices(['required', 'recommended']))
    .addOption(setFlag())
    .option('--seed <n>', 'fixes all that is random', wholeNumber(0), 1)
    .option('--repeat <n>', 'run each contract n times; one whose verdict varies is flaky', wholeNumber(1, 10_000))
    .option('--jobs <n>', 'how many runs may go on at once (default: twice the cores)', wholeNumber(1, 256))
    .option('--fail-fast', 'start nothing more after the first result that breaks the build')
    .option('--real-time', 'wait for time to pass instead of ageing the world')
    .option('--out <folder>', 'write reports, journals and logs here')
    .addOption(formatFlag())
    .action(async (contracts: string[], { format, ...flags }: RunOptions & { format: Format }) => {
      const signal = interruptSignal();
      const [{ run }, { showProgress }, { exitCodeOf, tally }] = await Promise.all([
        import('../../session/run.ts'),
        import('../progress.ts'),
        import('../../reports/run-report.ts'),
      ]);
      const { end, ...progress } = showProgress(format);
      const report = await run({ ...flags, ...progress, contracts, signal }).finally(end);
      if (format === 'json') printJson(report);
      else print(`\n${tally(report)}.${flags.out ? ` Reports are in ${flags.out}.` : ''}`);
      if (exitCodeOf(report) === 2) process.stderr.write('Nothing was run: every selected contract is unsupported.\n');
      finish(exitCodeOf(report));
    });
}
