import type { JournalHeader, ProgramRecord } from '../judge/journal.ts';
import type { Verdict } from '../judge/judge.ts';
import type { Tested } from '../judge/monitor.ts';
import type { ClockMode } from '../model/clock-mode.ts';

/** One run of a contract. Paths are relative to the folder that holds the report. */
export interface Attempt {
  seed: number;
  verdict: Verdict;
  journal?: string;
  journalDigest?: string;
  log?: string;
  rerun?: string;
  message?: string;
  notes?: string[];
  aged?: boolean;
  /** For a failure: what was broken, as in a result. It is absent from reports up to 0.3.0. */
  broken?: string[];
  /** How often each expectation was put to the test. It is absent if nothing was run, and from the reports of 0.1.0. */
  tested?: Tested[];
}

/** What a run had cost by its end. */
export interface Damage {
  machinesCreated: number;
  machinesRemoved: number;
  podsKilled: number;
}

/** The processes that the flags have added to a run. Each key is absent unless they have. */
export interface Stack {
  /** The name of the controller in the other role. */
  alongside?: string;
  replicas?: number;
}

export interface Result extends Stack, Partial<Pick<Attempt, 'journal' | 'journalDigest' | 'log' | 'tested'>> {
  contract: string;
  case?: string;
  level: 'required' | 'recommended';
  platform: string;
  controller: string;
  /** With repeats, the worst of their verdicts. The other fields then describe that run. */
  verdict: Verdict;
  message: string;
  durationMs: number;
  /** How time passed, and why in that way. Both are absent if nothing was run. */
  clock?: ClockMode;
  clockReason?: string;
  /** Time was passed by shifting timestamps, which cannot reach a timer in the controller's memory. */
  aged?: boolean;
  /** Whether the repeats of this contract ended with different verdicts. */
  flaky?: boolean;
  repeats?: Attempt[];
  notes?: string[];
  /** For a failure: what was broken. `contract` stands for its own expectations; the rest are invariants. */
  broken?: string[];
  /** For a failure: each expectation that was broken, and a bad end of the run. With repeats, those of any of them. */
  breaches?: string[];
  /** For a failure. With repeats, the most of any that failed. */
  damage?: Damage;
  /** For a failure: what happened, line by line. */
  story?: string[];
  /** The command that runs it again. */
  rerun?: string;
  /** Where a contract of the user's own is written. */
  source?: { file: string; line: number };
  /** The baseline's reason, if the baseline lists it with this verdict. */
  known?: string;
}

export interface RunReport {
  apiVersion: 'scalesafe/v1';
  kind: 'RunReport';
  seed: number;
  cluster: string;
  results: Result[];
  /** The programs that were under test, and any alongside. It is absent for the reference, and from the reports of 0.1.0. */
  programs?: (ProgramRecord & { controller: string; alongside?: true })[];
  /**
   * Present if the report is one shard of a run of `total` results. `plan` is a digest of all that the shards of one run
   * must share, and `parts` has a digest of each part of that, so that `merge` can say which one differs.
   */
  shard?: { index: number; count: number; total: number; plan: string; parts?: Record<string, string> };
  /** What the command left undone although the user may have meant it. A warning does not break the build. */
  warnings?: string[];
  /** How many planned results are missing, because the run was interrupted or stopped at its first failure. */
  notRun?: number;
  /** Where the results and the baseline disagree, beside new failures. */
  baselineProblems?: string[];
}

export const clockOf = ({ time, timeReason }: JournalHeader): Pick<Result, 'clock' | 'clockReason'> => ({
  clock: time,
  ...(timeReason && { clockReason: timeReason }),
});

export const titleOfResult = ({ contract, case: name }: Pick<Result, 'contract' | 'case'>): string =>
  name === undefined ? contract : `${contract}[${name}]`;

/** As in `aws`, or `cluster-api with 2 replicas and cluster-api alongside`. */
export function whereOf({ platform, alongside, replicas }: Stack & { platform: string }): string {
  const added = [replicas && `${replicas} replicas`, alongside && `${alongside} alongside`].filter(Boolean);
  return added.length > 0 ? `${platform} with ${added.join(' and ')}` : platform;
}

export const breaksBuild = ({ verdict, known }: Result): boolean =>
  verdict !== 'pass' && verdict !== 'unsupported' && known === undefined;

/** 0: nothing breaks the build. 1: a failure, or an outdated baseline. 2: nothing was supported. 3: no answer. */
export function exitCodeOf({ results, notRun, baselineProblems, shard }: RunReport): number {
  const verdicts = new Set(results.filter(({ known }) => known === undefined).map(({ verdict }) => verdict));
  if (verdicts.has('fail') || baselineProblems?.length) return 1;
  if (verdicts.has('inconclusive') || verdicts.has('error') || notRun) return 3;
  // A shard may happen to get only unsupported contracts although the whole run has others, so that is no error for a
  // shard.
  return !shard && results.every(({ verdict }) => verdict === 'unsupported') ? 2 : 0;
}

/** As in "12 passed, 1 failed". */
export function tally({ results, notRun }: Pick<RunReport, 'results' | 'notRun'>): string {
  const words = {
    pass: 'passed',
    fail: 'failed',
    inconclusive: 'inconclusive',
    error: 'in error',
    unsupported: 'unsupported',
  };
  const labels = results.map(({ verdict, flaky, known }) =>
    flaky ? 'flaky' : known === undefined ? words[verdict] : 'known',
  );
  const counts = [...Object.values(words), 'flaky', 'known'].map(
    (word) => [word, labels.filter((label) => label === word).length] as const,
  );
  const parts = [...counts, ['not run', notRun] as const]
    .filter(([, count]) => count)
    .map(([word, count]) => `${count} ${word}`);
  return parts.join(', ') || 'no results';
}
