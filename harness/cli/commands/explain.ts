import type { Command } from 'commander';
import { finish, print, printJson } from '../console.ts';
import { type Format, formatFlag } from '../flags.ts';

export function addExplain(program: Command): void {
  program
    .command('explain')
    .description('Say what a contract, invariant, incident or defect is about.')
    .argument('<name>', 'its name, or a file')
    .addOption(formatFlag())
    .action(async (name: string, { format }: { format: Format }) => {
      const { data, text } = await (await import('../../reports/explain.ts')).explain(name);
      if (format === 'json') printJson(data);
      else print(text);
      finish(0);
    });
}
