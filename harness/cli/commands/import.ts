import type { Command } from 'commander';
import type { ImportOptions } from '../../commands/import/import.ts';
import { finish, print, printJson } from '../console.ts';
import { type Format, formatFlag } from '../flags.ts';

export function addImport(program: Command): void {
  program
    .command('import')
    .description(
      'Turn your manifests, pools and logs into a Controller file, a fleet and a timeline. Overwrites nothing.',
    )
    .argument('<files...>', 'JSON, JSON lines, YAML or CSV, gzipped or not; each is known by its content')
    .requiredOption('--out <folder>', 'write the files here')
    .option('--keep-names', 'keep the real names of pools and machines')
    .addOption(formatFlag())
    .action(async (paths: string[], { format, ...flags }: ImportOptions & { format: Format }) => {
      const { files, notes } = await (await import('../../commands/import/import.ts')).importFiles(paths, flags);
      if (format === 'json') printJson({ files, notes });
      else
        print([...notes, ...(files.length > 0 ? ['', 'Wrote:'] : []), ...files.map((file) => `  ${file}`)].join('\n'));
      finish(0);
    });
}
