import type { Command } from 'commander';
import { finish, print, printJson, useColour } from '../console.ts';
import { type Format, formatFlag } from '../flags.ts';

export function addCheck(program: Command): void {
  program
    .command('check')
    .description('Judge saved journals again, offline.')
    .argument('<journals...>', 'files that `run --out` wrote')
    .addOption(formatFlag())
    .action(async (files: string[], { format }: { format: Format }) => {
      const [{ check }, { formatResult }, { exitCodeOf }] = await Promise.all([
        import('../../commands/check/check.ts'),
        import('../../reports/text.ts'),
        import('../../reports/run-report.ts'),
      ]);
      const report = check(files);
      if (format === 'json') printJson(report);
      else for (const result of report.results) print(formatResult(result, { colour: useColour() }));
      finish(exitCodeOf(report));
    });
}
