import { afterAll, beforeAll, describe, test } from 'vitest';
import { excuse, loadBaseline } from './commands/run/baseline/baseline.ts';
import { describeOutdated, healedEntries, staleEntries } from './commands/run/baseline/outdated.ts';
import { plan } from './commands/run/plan.ts';
import { type Attempted, attempt, combine, unsupportedResult } from './commands/run/result-of.ts';
import { warningsAbout } from './commands/run/warnings.ts';
import { titleOf } from './contract/contract.ts';
import { selectContracts } from './contract/select-contracts.ts';
import type { RunOptions } from './index.ts';
import { breaksBuild } from './reports/run-report.ts';
import { formatResult, plain } from './reports/text.ts';
import type { Cluster } from './world/clusters/cluster.ts';
import { startCluster } from './world/clusters/start-cluster.ts';

/** vitest has its own ways to shard, filter, bail and report. */
export type ContractTestOptions = Omit<RunOptions, 'jobs' | 'shard' | 'failFast' | 'signal' | 'onResult'>;

/** Every barrier has a timeout of its own, with a better message. */
const NO_TIMEOUT = 0;

/**
 * Declares one test for each contract, case and platform. Await it at the top level of a test file. A test passes
 * only with the verdict `pass`; an unsupported contract, and a failure that the baseline lists, show as skipped.
 */
export async function describeContracts(options: ContractTestOptions = {}): Promise<void> {
  const selection = selectContracts(options.contracts ?? [], options.set);
  const trials = await plan(options, selection);
  for (const warning of warningsAbout(selection, trials, options)) process.stderr.write(`Warning: ${plain(warning)}\n`);
  const baseline = options.baseline === undefined ? undefined : loadBaseline(options.baseline);

  describe(`scalesafe: ${trials[0]?.controllers[0].name}`, () => {
    let cluster: Cluster | undefined;
    beforeAll(async () => {
      if (trials.every(({ unsupported }) => unsupported)) throw new Error('Every selected contract is unsupported.');
      cluster = await startCluster({ ...options, name: options.cluster ?? 'embedded' });
    }, NO_TIMEOUT);
    afterAll(() => cluster?.stop(), NO_TIMEOUT);

    for (const trial of trials) {
      test(`${titleOf(trial.contract)} on ${trial.platform.name}`, { timeout: NO_TIMEOUT }, async ({
        skip,
        signal,
      }) => {
        const attempts: Attempted[] = [];
        while (!trial.unsupported && attempts.length < Math.max(1, options.repeat ?? 1)) {
          attempts.push(await attempt(trial, cluster as Cluster, { ...options, signal }, attempts.length));
        }
        const result = excuse(baseline, trial.unsupported ? unsupportedResult(trial) : combine(attempts));
        const healed = baseline ? describeOutdated(baseline, healedEntries(baseline, [result])) : [];
        if (breaksBuild(result) || healed.length > 0) throw new Error(healed[0] ?? formatResult(result));
        if (result.verdict !== 'pass') skip(result.known === undefined ? result.message : `Known: ${result.known}`);
      });
    }

    if (!baseline) return;
    test('the baseline has no stale entry', () => {
      const stale = describeOutdated(baseline, staleEntries(baseline, trials, options.platform));
      if (stale.length > 0) throw new Error(stale.join('\n'));
    });
  });
}
