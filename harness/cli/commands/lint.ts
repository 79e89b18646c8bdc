import type { Command } from 'commander';
import { finish, print, printJson } from '../console.ts';
import { type Format, formatFlag } from '../flags.ts';

export function addLint(program: Command): void {
  program
    .command('lint')
    .description('Check files without running anything.')
    .argument(
      '[paths...]',
      'contracts, invariants, Controller files, baselines, or folders of them (default: the bundled ones)',
    )
    .addOption(formatFlag())
    .action(async (paths: string[], { format }: { format: Format }) => {
      const { files, problems } = await (await import('../../commands/lint/lint.ts')).lint(paths);
      if (format === 'json') printJson({ files, problems });
      else if (problems.length === 0) print(`${files.length === 1 ? '1 file is' : `${files.length} files are`} valid.`);
      for (const problem of problems) process.stderr.write(`${problem}\n`);
      finish(problems.length > 0 ? 2 : 0);
    });
}
