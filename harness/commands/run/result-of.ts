import { digestOf, formatJournal } from '../../judge/journal-text.ts';
import type { Verdict } from '../../judge/judge.ts';
import { UsageError } from '../../model/usage-error.ts';
import { writeEvidence } from '../../reports/out-folder.ts';
import type { Damage, Result, RunReport } from '../../reports/run-report.ts';
import { clockOf } from '../../reports/run-report.ts';
import { failureOf } from '../../reports/story.ts';
import { runContract } from '../../runner/run-contract.ts';
import type { Cluster } from '../../world/clusters/cluster.ts';
import { withoutSecrets } from './cluster-failure.ts';
import { describeProgram } from './describe-program.ts';
import type { PlannedTrial } from './plan.ts';
import { rerunCommand } from './rerun.ts';
import type { RunOptions } from './run-options.ts';

export type Attempted = Result & { seed: number };

const WORST_FIRST: Verdict[] = ['fail', 'error', 'inconclusive', 'unsupported', 'pass'];

function identityOfTrial({ contract, platform, controllers, entry, stack }: PlannedTrial) {
  const { name, level } = contract;
  const source = entry.isBundled ? undefined : { file: entry.source.file, line: entry.source.lineOf(['name']) };
  return {
    contract: name,
    case: contract.case,
    level,
    platform: platform.name,
    controller: controllers[0].name,
    ...stack,
    source,
  };
}

const programOf = ({ controllers: [controller], platform }: PlannedTrial, { image }: RunOptions) =>
  describeProgram({ controller, platform }, image);

const alongsideProgramOf = async ({ controllers: [, controller], platform }: PlannedTrial) =>
  controller && describeProgram({ controller, platform });

/** The programs that these trials test, each once, and then the one alongside. */
export async function programsOf(
  trials: readonly PlannedTrial[],
  options: RunOptions,
): Promise<NonNullable<RunReport['programs']>> {
  const byName = new Map(trials.map((trial) => [trial.controllers[0].name, trial]));
  const described = await Promise.all(
    [...byName].map(async ([controller, trial]) => {
      const program = await programOf(trial, options);
      return program ? [{ controller, ...program }] : [];
    }),
  );
  const [first] = trials;
  const other = first && (await alongsideProgramOf(first));
  const alongside = other ? [{ controller: `${first.stack?.alongside}`, alongside: true as const, ...other }] : [];
  return [...described.flat(), ...alongside];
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
  run = runContract,
): Promise<Attempted> {
  const seed = (options.seed ?? 1) + repeat;
  const program = await programOf(trial, options);
  const alongsideProgram = await alongsideProgramOf(trial);
  const started = performance.now();
  const common = () => ({ ...identityOfTrial(trial), seed, durationMs: Math.round(performance.now() - started) });
  const rerunWith = (flags?: RunOptions) => rerunCommand(trial, { ...options, ...trial.variant, ...flags }, seed);
  const onEvent = options.onEvent?.bind(undefined, trial);
  const evidence = await run(trial, {
    ...{ cluster, seed, program, alongsideProgram, signal: options.signal },
    ...{ clock: options.clock, realTime: options.realTime, fallback: options.fallback },
    onEvent,
  }).catch((error: Error) => error);
  if (evidence instanceof UsageError) throw evidence;
  if (evidence instanceof Error)
    return {
      ...common(),
      verdict: 'error',
      message: withoutSecrets(`The cluster broke: ${evidence.message}`, trial.controllers),
      rerun: rerunWith(),
    };

  const { journal, log, judgement } = evidence;
  const { verdict, message, violations, aged, notes, tested } = judgement;
  await options.onJournal?.(journal, cluster);
  const text = formatJournal(journal);
  const journalDigest = digestOf(text);
  options.onEvidence?.(evidence, journalDigest);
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
    journalDigest,
    ...clockOf(journal.header),
    ...(aged && { aged }),
    ...(notes.length > 0 && { notes }),
    tested,
    ...failureOf(journal, violations, evidence.hasJudgeError),
    // No flag of `run` chooses the fallback, so the command names the clock that it led to.
    rerun: rerunWith(options.fallback === journal.header.time ? { clock: options.fallback } : {}),
  };
}

/** The worst attempt stands for all. Of several that are as bad, it is the first that `isSought`, or else the first. */
export function combine(attempts: Attempted[], isSought: (result: Result) => boolean = () => false): Result {
  const [worst] = attempts.toSorted(
    (a, b) =>
      WORST_FIRST.indexOf(a.verdict) - WORST_FIRST.indexOf(b.verdict) || Number(isSought(b)) - Number(isSought(a)),
  );
  const { seed: _seed, rerun, ...rest } = worst as Attempted;
  const result = rest.verdict === 'pass' ? rest : { ...rest, rerun };
  if (attempts.length === 1) return result;
  return {
    ...result,
    durationMs: attempts.reduce((total, { durationMs }) => total + durationMs, 0),
    ...(attempts.some(({ aged }) => aged) && { aged: true }),
    ...(attempts.some(({ verdict }) => verdict !== result.verdict) && { flaky: true }),
    ...(result.breaches && worstOf(attempts)),
    repeats: attempts.map(
      ({ seed, verdict, journal, journalDigest, log, rerun, message, notes, aged, tested, broken }) => ({
        ...{ seed, verdict, journal, journalDigest, log },
        ...{ rerun, message, notes, aged, tested },
        ...(broken && { broken }),
      }),
    ),
  };
}

/** What any of the repeats did wrong, so that a baseline cannot miss a failure that only one seed shows. */
function worstOf(attempts: Attempted[]): Pick<Result, 'breaches' | 'damage'> {
  const most = (key: keyof Damage) => Math.max(...attempts.map(({ damage }) => damage?.[key] ?? 0));
  return {
    breaches: [...new Set(attempts.flatMap(({ breaches = [] }) => breaches))],
    damage: {
      machinesCreated: most('machinesCreated'),
      machinesRemoved: most('machinesRemoved'),
      podsKilled: most('podsKilled'),
    },
  };
}
