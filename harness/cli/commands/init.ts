import { type Command, Option } from 'commander';
import type { InitOptions } from '../../commands/init/init.ts';
import { ROLES } from '../../model/event.ts';
import { finish, print, printJson } from '../console.ts';
import { type Format, formatFlag } from '../flags.ts';

export function addInit(program: Command): void {
  program
    .command('init')
    .description('Write a Controller file, a sample contract, a baseline and a GitHub workflow. Overwrites nothing.')
    .argument('[folder]', "the repository's root", '.')
    .option('--controller <preset>', 'extend this preset, for a build or fork of a known controller')
    .addOption(new Option('--role <role>', 'for any other controller: its role (default: autoscaler)').choices(ROLES))
    .option('--platform <name>', 'and its platform')
    .option('--binary <path>', 'where its executable is built (default: bin/<role>)')
    .addOption(formatFlag())
    .action(async (folder: string, { format, ...flags }: InitOptions & { format: Format }) => {
      const { files, next } = await (await import('../../commands/init/init.ts')).init(folder, flags);
      if (format === 'json') printJson({ files, next });
      else
        print(
          [
            'Wrote:',
            ...files.map((file) => `  ${file}`),
            '',
            'Build the controller, then record what fails today:',
            `  ${next}`,
          ].join('\n'),
        );
      finish(0);
    });
}
