import type { Command } from 'commander';
import { finish, print, printJson } from '../console.ts';
import { type Format, formatFlag } from '../flags.ts';

export function addCheckPlugin(program: Command): void {
  program
    .command('check-plugin')
    .description("Hold a platform plugin to the interface's rules, with no controller.")
    .argument('<file>', 'the module that defines the platform')
    .addOption(formatFlag())
    .action(async (file: string, { format }: { format: Format }) => {
      const [{ readPlugin }, { selfCheck, formatFinding }, { plain }] = await Promise.all([
        import('../../world/plugins/read-plugin.ts'),
        import('../../world/plugins/self-check.ts'),
        import('../../reports/text.ts'),
      ]);
      const findings = await selfCheck(await readPlugin(file));
      if (format === 'json') printJson({ plugin: file, findings });
      else for (const finding of findings) print(plain(formatFinding(finding)));
      finish(findings.some(({ problem }) => problem !== undefined) ? 1 : 0);
    });
}
