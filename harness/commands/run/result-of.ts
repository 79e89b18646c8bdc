import { digestOf, formatJournal } from '../../judge/journal-text.ts';
import type { Verdict } from '../../judge/judge.ts';
import { UsageError } from '../../model/usage-error.ts';
import { writeEvidence } from '../../reports/out-folder.ts';
import type { Result } from '../../reports/run-report.ts';
import { clockOf } from '../../reports/run-report.ts';
import { failureOf } from '../../reports/story.ts';
import { runContract } from '../../runner/run-contract.ts';
import type { Cluster } from '../../world/clusters/cluster.ts';
import type { PlannedTrial } from './plan.ts';
import { rerunCommand } from './rerun.ts';
import type { RunOptions } from './run-options.ts';

export type Attempted = Result & { seed: number };

const WORST_FIRST: Verdict[] = ['fail', 'error', 'inconclusive', 'unsupported', 'pass'];

function identityOfTrial({ contract, platform, controllers, entry }: PlannedTrial) {
  const { name, level } = contract;
  const source = entry.selector === name ? undefined : { file: entry.source.file, line: entry.source.lineOf(['name']) };
  return {
    contract: name,
    case: contract.case,
    level,
    platform: platform.name,
    controller: controllers[0].name,
    source,
  };
}

export function unsupportedResult(trial: PlannedTrial): Result {
  return { ...identityOfTrial(trial), verdict: 'unsupported', message: `${trial.unsupported}`, durationMs: 0 };
}

/** Runs a trial once. Its journal and log are written to `options.out`, if that is set, and are not kept in memory. */
export async function attempt(
  trial: PlannedTrial,
  cluster: Cluster,
  options: RunOptions,
  repeat: number,
): Promise<Attempted> {
  const seed = (options.seed ?? 1) + repeat;
  const started = performance.now();
  const common = () => ({ ...identityOfTrial(trial), seed, durationMs: Math.round(performance.now() - started) });
  const rerun = rerunCommand(trial, { ...options, ...trial.variant }, seed);
  const onEvent = options.onEvent?.bind(undefined, trial);
  const evidence = await runContract(trial, {
    ...{ cluster, seed, signal: options.signal },
    ...{ clock: options.clock, realTime: options.realTime, fallback: options.fallback },
    onEvent,
  }).catch((error: Error) => error);
  if (evidence instanceof UsageError) throw evidence;
  if (evidence instanceof Error)
    return { ...common(), verdict: 'error', message: `The cluster broke: ${evidence.message}`, rerun };

  const { journal, log, judgement } = evidence;
  const { verdict, message, violations, aged, notes } = judgement;
  await options.onJournal?.(journal, cluster);
  const text = formatJournal(journal);
  const stem = [
    trial.contract.name,
    trial.contract.case,
    trial.platform.name,
    trial.variant?.label,
    repeat > 0 && repeat + 1,
  ]
    .filter(Boolean)
    .join('.');
  return {
    ...common(),
    verdict,
    message,
    ...(options.out !== undefined && (await writeEvidence(options.out, stem, text, log))),
    journalDigest: digestOf(text),
    ...clockOf(journal.header),
    ...(aged && { aged }),
    ...(notes.length > 0 && { notes }),
    ...failureOf(journal, violations),
    rerun,
  };
}

export function combine(attempts: Attempted[]): Result {
  const [worst] = attempts.toSorted((a, b) => WORST_FIRST.indexOf(a.verdict) - WORST_FIRST.indexOf(b.verdict));
  const { seed: _seed, rerun, ...rest } = worst as Attempted;
  const result = rest.verdict === 'pass' ? rest : { ...rest, rerun };
  if (attempts.length === 1) return result;
  return {
    ...result,
    durationMs: attempts.reduce((total, { durationMs }) => total + durationMs, 0),
    ...(attempts.some(({ aged }) => aged) && { aged: true }),
    ...(attempts.some(({ verdict }) => verdict !== result.verdict) && { flaky: true }),
    repeats: attempts.map(({ seed, verdict, journal, journalDigest, log, rerun, message, notes, aged }) => ({
      ...{ seed, verdict, journal, journalDigest, log },
      ...{ rerun, message, notes, aged },
    })),
  };
}
