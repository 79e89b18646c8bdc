import type { Command } from 'commander';
import { finish, print, printJson } from '../console.ts';
import { type Format, formatFlag } from '../flags.ts';

const SHOWN = 20;

const some = (lines: string[]) => [
  ...lines.slice(0, SHOWN).map((line) => `  ${line.replaceAll('\n', ' ')}`),
  ...(lines.length > SHOWN ? [`  and ${lines.length - SHOWN} more`] : []),
];

export function addVerify(program: Command): void {
  program
    .command('verify')
    .description('Check, offline, that a conformance report is true to its evidence.')
    .argument('<folder>', 'a bundle that `certify` wrote')
    .addOption(formatFlag())
    .action(async (folder: string, { format }: { format: Format }) => {
      const [{ verify }, { formatSummary }, { plain }] = await Promise.all([
        import('../../commands/certify/verify.ts'),
        import('../../commands/certify/summary.ts'),
        import('../../reports/text.ts'),
      ]);
      const { problems, report, uncovered = [] } = await verify(folder);
      const lines = report
        ? [
            `The report is true to its evidence, by suite ${report.suite.version}. It says:\n`,
            formatSummary(report),
            ...(uncovered.length > 0 ? ['\nIt does not cover these files:', ...some(uncovered)] : []),
          ]
        : ['The report is NOT true to its evidence:', ...some(problems)];
      if (format === 'json') printJson({ verified: report !== undefined, problems, uncovered, report });
      else print(plain(lines.join('\n')));
      finish(report ? 0 : 1);
    });
}
