import type { Command } from 'commander';
import { type Format, formatFlag } from '../flags.ts';
import { concludeSearch } from './explore.ts';

export function addMerge(program: Command): void {
  program
    .command('merge')
    .description('Join the shards of one run or search, refusing if any is missing or given twice.')
    .argument('<folders...>', 'the --out folder of each shard')
    .option('--out <folder>', 'write the joined reports, journals and logs here')
    .addOption(formatFlag())
    .action(async (folders: string[], flags: { out?: string; format: Format }) => {
      const { mergeSearches, stateFilesIn } = await import('../../commands/explore/merge-searches.ts');
      if (folders.some((folder) => stateFilesIn(folder).length > 0))
        return concludeSearch(await mergeSearches(folders, flags), flags.format);
      const [{ merge }, { conclude, printResults }] = await Promise.all([
        import('../../commands/merge/merge.ts'),
        import('../conclude.ts'),
      ]);
      const report = await merge(folders, flags);
      if (flags.format === 'text') printResults(report);
      await conclude(report, flags);
    });
}
