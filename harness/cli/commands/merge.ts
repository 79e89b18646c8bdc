import type { Command } from 'commander';
import { type Format, formatFlag } from '../flags.ts';

export function addMerge(program: Command): void {
  program
    .command('merge')
    .description('Join the shards of one run, refusing if any is missing or given twice.')
    .argument('<folders...>', 'the --out folder of each shard')
    .option('--out <folder>', 'write the joined reports, journals and logs here')
    .addOption(formatFlag())
    .action(async (folders: string[], flags: { out?: string; format: Format }) => {
      const [{ merge }, { conclude, printResults }] = await Promise.all([
        import('../../commands/merge/merge.ts'),
        import('../conclude.ts'),
      ]);
      const report = await merge(folders, flags);
      if (flags.format === 'text') printResults(report);
      await conclude(report, flags);
    });
}
