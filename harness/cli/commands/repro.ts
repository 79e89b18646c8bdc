import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import type { Command } from 'commander';
import type { ReproOptions } from '../../commands/repro/reproduce.ts';
import { UsageError } from '../../model/usage-error.ts';
import { finish, interruptSignal, print, printJson } from '../console.ts';
import {
  addClockFlags,
  addClusterFlags,
  addControllerFlags,
  type Format,
  formatFlag,
  setFlag,
  wholeNumber,
} from '../flags.ts';

export function addRepro(program: Command): void {
  const command = program
    .command('repro')
    .description('Reproduce a reported incident. Exit code 1: reproduced. 0: not reproduced. 3: cannot tell.')
    .argument('<incident>', 'its name, or a file that --save wrote');
  addClockFlags(addClusterFlags(addControllerFlags(command)))
    .option('--compare <binaries...>', 'run each of these, and show them side by side')
    .option(
      '--fleet <file>',
      "run it with the settings of each of this contract's pools, such as an imported fleet.yaml",
    )
    .addOption(setFlag())
    .option('--seed <n>', 'fixes all that is random', wholeNumber(0), 1)
    .option('--repeat <n>', 'run it n times', wholeNumber(1, 10_000))
    .option('--save <file>', 'write one new file to attach to a bug report: the scenario, and what was seen')
    .option('--out <folder>', 'write reports, journals and logs here')
    .addOption(formatFlag())
    .action(async (name: string, { format, save, ...flags }: ReproOptions & { format: Format; save?: string }) => {
      if (save && existsSync(save)) throw new UsageError(`--save: ${save} exists already. Name a new file.`);
      const signal = interruptSignal();
      const [{ reproduce, reproExitCode }, { accountOf, attachmentOf }, { showProgress }, { writeWhole }] =
        await Promise.all([
          import('../../commands/repro/reproduce.ts'),
          import('../../commands/repro/account.ts'),
          import('../progress.ts'),
          import('../../system/files/write-whole.ts'),
        ]);
      // `repro` prints one account of all results at the end. The `json` format keeps progress from printing each one.
      const { end, ...progress } = showProgress('json');
      const { incident, report } = await reproduce(name, { ...flags, ...progress, signal }).finally(end);
      const account = accountOf(incident, report);
      (await import('../conclude.ts')).printWarnings(report);
      if (format === 'json') printJson(report);
      else print(account);
      if (save) await writeWhole(save, attachmentOf(incident, account, basename(save)));
      finish(reproExitCode(incident, report));
    });
}
