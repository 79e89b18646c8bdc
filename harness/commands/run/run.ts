import { existsSync } from 'node:fs';
import { selectContracts } from '../../contract/select-contracts.ts';
import { UsageError } from '../../model/usage-error.ts';
import { withdrawReports, writeReports } from '../../reports/out-folder.ts';
import { breaksBuild, type Result, type RunReport } from '../../reports/run-report.ts';
import { excuse, loadBaseline } from './baseline/baseline.ts';
import { describeOutdated, healedEntries, staleEntries } from './baseline/outdated.ts';
import { describeUnrecorded, updateBaseline } from './baseline/update-baseline.ts';
import { plan } from './plan.ts';
import type { RunOptions } from './run-options.ts';
import { runTrials } from './run-trials.ts';
import { takeShard } from './shard.ts';
import { warningsAbout } from './warnings.ts';

export { type RunOptions, runTrials };

export interface GateOptions extends RunOptions {
  /** The part of the trials to run, written as `i/n` and counting from 1. */
  shard?: string;
  baseline?: string;
  updateBaseline?: boolean;
}

/**
 * The `run` command. It runs the selected contracts, or one shard of them, and compares the results with a baseline.
 */
export async function run(options: GateOptions): Promise<RunReport> {
  const { baseline: file, updateBaseline: update } = options;
  if (options.out !== undefined) await withdrawReports(options.out);
  if (update && file === undefined)
    throw new UsageError('--update-baseline needs --baseline FILE, to say which file to write.');
  if (update && (options.shard || options.failFast)) {
    throw new UsageError('--update-baseline needs every result. Run it without --shard and --fail-fast.');
  }
  if (file !== undefined && !update && !existsSync(file)) {
    throw new UsageError(`--baseline: there is no file ${file}. Add --update-baseline to write it.`);
  }
  const baseline = file !== undefined && existsSync(file) ? loadBaseline(file) : undefined;
  const selection = selectContracts(options.contracts ?? [], options.set);
  const all = await plan(options, selection);
  const warnings = warningsAbout(selection, all, options);
  const [trials, shard] = options.shard === undefined ? [all] : await takeShard(all, options.shard, options, baseline);
  const stale = baseline ? staleEntries(baseline, all, options.platform) : [];
  const outdated = (results: Result[]) => (baseline ? [...stale, ...healedEntries(baseline, results)] : []);

  const report = await runTrials(trials, options, {
    shard,
    warnings,
    excuse: (result) => excuse(baseline, result),
    problems: (results) => (baseline ? describeOutdated(baseline, outdated(results)) : []),
  });
  if (!update || file === undefined || options.signal?.aborted) return report;

  const widened = await updateBaseline(file, baseline, report.results, outdated(report.results));
  const updated = loadBaseline(file);
  const { baselineProblems: _solved, ...rest } = report;
  const results = report.results.map((result) => excuse(updated, result));
  const said = [...warnings, ...widened, ...results.filter(breaksBuild).map(describeUnrecorded)];
  const final = { ...rest, results, ...(said.length > 0 && { warnings: said }) };
  if (options.out !== undefined) await writeReports(options.out, final);
  return final;
}
