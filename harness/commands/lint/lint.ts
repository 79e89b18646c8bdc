import { existsSync } from 'node:fs';
import { readContract, readInvariant } from '../../contract/read-contract.ts';
import { filesAt, kindOf, selectContracts } from '../../contract/select-contracts.ts';
import { UsageError } from '../../model/usage-error.ts';
import { bundled } from '../../system/files/bundled.ts';
import { readYaml, type Source } from '../../system/files/read-yaml.ts';
import { validate } from '../../system/files/validate.ts';
import { flawsIn } from './flaws-in.ts';

async function check(source: Source): Promise<unknown> {
  const kind = kindOf(source);
  if (kind === 'Invariant') return readInvariant(source);
  if (kind === 'Baseline') return (await import('../run/baseline/baseline.ts')).readBaseline(source);
  if (kind === 'ConformanceReport') return validate((await import('../certify/report.ts')).setupSchema.loose(), source);
  if (kind !== 'Controller') return readContract(source);
  const [{ readController }, { platformOf }] = await Promise.all([
    import('../../world/controllers/controller-file.ts'),
    import('../run/subjects.ts'),
  ]);
  const platform = await platformOf(readController(source));
  if ('plugin' in platform && platform.plugin instanceof Error)
    throw source.error([{ path: ['plugin'], message: platform.plugin.message }]);
  return platform;
}

/** Reports the problems of every file, not only the first. */
export async function lint(paths: readonly string[]): Promise<{ files: string[]; problems: string[] }> {
  const problems: string[] = [];
  async function attempt<T>(work: () => T | Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      problems.push(...error.message.split('\n'));
      return undefined;
    }
  }

  const files = (paths.length > 0 ? paths : [bundled('suites')]).flatMap((path) =>
    existsSync(path) ? filesAt(path) : [path],
  );
  const valid: string[] = [];
  for (const file of files) {
    const before = problems.length;
    for (const source of (await attempt(() => readYaml(file))) ?? []) await attempt(() => check(source));
    if (problems.length === before) valid.push(file);
  }
  // Some problems show only across files: a name that is used twice, or a `without` that names an unknown invariant.
  const known = problems.length;
  const selection = valid.length > 0 ? await attempt(() => selectContracts(valid)) : undefined;
  // That invariant may be in a file that was just refused, and then the problem is not a real one.
  if (known > 0) problems.length = known;
  if (selection) problems.push(...(await flawsIn(selection, valid)));
  return { files, problems };
}
