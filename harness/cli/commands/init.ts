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
    .addOption(
      new Option('--role <role>', "for any other controller: its role (default: the platform's first)").choices(ROLES),
    )
    .option('--platform <name>', 'and its platform')
    .option('--binary <path>', 'where its executable is built (default: bin/<role>)')
    .option(
      '--build <command>',
      "the shell command that builds it in CI (default: guessed from the repository's files)",
    )
    .option('--crds <folder>', "the controller's own CustomResourceDefinitions")
    .option(
      '--source <address>',
      'the git URL or tarball from which CI installs scalesafe (default: as in package.json)',
    )
    .addOption(formatFlag())
    .action(async (folder: string, { format, ...flags }: InitOptions & { format: Format }) => {
      const { files, todo, next } = await (await import('../../commands/init/init.ts')).init(folder, flags);
      if (format === 'json') printJson({ files, todo, next });
      else
        print(
          [
            'Wrote:',
            ...files.map((file) => `  ${file}`),
            '',
            ...(todo.length > 0 ? ['Before the workflow can pass:', ...todo.map((line) => `  ${line}`), ''] : []),
            'Build the controller, then record what fails today:',
            `  ${next}`,
          ].join('\n'),
        );
      finish(0);
    });
}
