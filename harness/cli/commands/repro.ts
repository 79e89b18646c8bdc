import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import type { ReproOptions } from '../../commands/repro/reproduce.ts';
import { UsageError } from '../../model/usage-error.ts';
import { finish, interruptSignal, print, printJson } from '../console.ts';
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

interface OutputFlags {
  format: Format;
  save?: string;
  productVersion?: string;
}

export function addRepro(program: Command): void {
  const command = program
    .command('repro')
    .description('Reproduce an incident or a finding. Exit code 1: reproduced. 0: not reproduced. 3: cannot tell.')
    .argument('<incident>', 'its name, or a file that --save wrote');
  addClockFlags(addClusterFlags(addStackFlags(addControllerFlags(command))))
    .option('--compare <binaries...>', 'run each of these, and show them side by side')
    .option(
      '--fleet <file>',
      "run it with the settings of each of this contract's pools, such as an imported fleet.yaml",
    )
    .addOption(setFlag())
    .option('--seed <n>', 'fixes all that is random', wholeNumber(0), 1)
    .option('--repeat <n>', 'run it n times', wholeNumber(1, 10_000))
    .option('--jobs <n>', 'how many runs may go on at once (default: two or three for each core)', wholeNumber(1, 256))
    .option('--save <file>', 'write the scenario to this new file, and a bug report in Markdown beside it')
    .option('--product-version <version>', "for that report: the controller's release, tag or commit")
    .option('--out <folder>', 'write reports, journals and logs here')
    .addOption(formatFlag())
    .action(async (name: string, { format, save, productVersion, ...flags }: ReproOptions & OutputFlags) => {
      if (save && existsSync(save)) throw new UsageError(`--save: ${save} exists already. Name a new file.`);
      if (productVersion !== undefined && (!save || flags.compare))
        throw new UsageError(
          '--product-version names one release in the report of --save. Use it with --save, and without --compare.',
        );
      const signal = interruptSignal();
      const [{ reproduce, reproExitCode }, { accountOf }, { showProgress }] = await Promise.all([
        import('../../commands/repro/reproduce.ts'),
        import('../../commands/repro/account.ts'),
        import('../progress.ts'),
      ]);
      // `repro` prints one account of all results at the end. The `json` format keeps progress from printing each one.
      const { end, ...progress } = showProgress('json');
      const evidence = save ? (await import('../../commands/repro/evidence.ts')).keepEvidence() : undefined;
      const reproduction = await reproduce(name, { ...flags, ...progress, signal, onEvidence: evidence?.add }).finally(
        end,
      );
      const { incident, report } = reproduction;
      (await import('../conclude.ts')).printWarnings(report);
      if (format === 'json') printJson(report);
      else print(accountOf(incident, report));
      if (save && evidence) {
        const { saveReproduction } = await import('../../commands/repro/save.ts');
        const written = await saveReproduction(reproduction, {
          file: save,
          productVersion,
          excerpts: evidence.excerpts,
        });
        process.stderr.write(`Wrote the scenario to ${save}, and a report to file to ${written}.\n`);
      }
      finish(reproExitCode(incident, report));
    });
}
