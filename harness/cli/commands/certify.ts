import { type Command, Option } from 'commander';
import type { CertifyOptions } from '../../commands/certify/certify.ts';
import { finish, interruptSignal, print, printJson } from '../console.ts';
import {
  addClusterFlags,
  addControllerFlags,
  clockFlag,
  type Format,
  formatFlag,
  setFlag,
  stackFlags,
  wholeNumber,
} from '../flags.ts';

type Flags = CertifyOptions & { format: Format } & Partial<
    Record<'vendor' | 'product' | 'productVersion' | 'url' | 'contact', string>
  >;

const EXIT_CODES = { success: 0, failure: 1, partial: 3 };

export function addCertify(program: Command): void {
  const command = program
    .command('certify')
    .description('Run a whole profile several times, and write a report that others can verify.')
    .argument('[contracts...]', 'only these bundled suites or contracts, which rules out success')
    .requiredOption('--out <folder>', 'a new folder for the bundle')
    .option('--vendor <name>', 'who makes the controller')
    .option('--product <name>', "what it is called (default: the controller's name)")
    .option('--product-version <version>', 'its release, tag or commit')
    .option('--url <url>', 'where it is found')
    .option('--contact <address>', 'who answers for the report');
  // These are known only so that `certify` can say why it refuses them.
  for (const flag of stackFlags()) command.addOption(flag.hideHelp());
  addClusterFlags(addControllerFlags(command))
    .option('--seed <n>', "the first run's seed", wholeNumber(0), 1)
    .option('--repeat <n>', 'runs of each contract; 1 rules out success (default: 3)', wholeNumber(1, 100))
    .option(
      '--jobs <n>',
      'how many runs may go on at once (default: two or three for each core, or all in real time)',
      wholeNumber(1, 256),
    )
    .addOption(clockFlag())
    .option('--no-real-time', 'rehearse on aged time if the clock cannot be moved; an aged pass rules out success')
    .addOption(
      new Option('--level <level>', 'only contracts of this level, which rules out success').choices([
        'required',
        'recommended',
      ]),
    )
    .option('--baseline <file>', 'publish your reasons for known failures, which rules out success')
    .addOption(setFlag())
    .addOption(formatFlag())
    .action(async (contracts: string[], given: Flags) => {
      const { format, vendor, product, productVersion: version, url, contact, ...flags } = given;
      const signal = interruptSignal();
      const [{ certify }, { worstOf }, { formatSummary }, { showProgress }, { plain }] = await Promise.all([
        import('../../commands/certify/certify.ts'),
        import('../../commands/certify/report.ts'),
        import('../../commands/certify/summary.ts'),
        import('../progress.ts'),
        import('../../reports/text.ts'),
      ]);
      const { end, ...progress } = showProgress(format);
      const implementation = { vendor, product, version, url, contact };
      const report = await certify({ ...flags, ...progress, implementation, contracts, signal }).finally(end);
      if (format === 'json') printJson(report);
      else print(plain(`\n${formatSummary(report)}\n\nThe bundle is in ${flags.out}.`));
      finish(EXIT_CODES[worstOf(report.profiles.flatMap(({ core, extended }) => [core, extended])) ?? 'partial']);
    });
}
