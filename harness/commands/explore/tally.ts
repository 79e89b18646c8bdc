import type { ExploreReport } from './report.ts';
import { RESULTS } from './run-summary.ts';
import type { Attempt } from './search.ts';
import { type Case, sizeOf } from './shrink.ts';

/** Failures that look alike before they are shrunk, and the smallest of them. */
export interface FailureGroup extends Case {
  count: number;
  firstRun: number;
}

export interface Tally extends Pick<ExploreReport, 'runs' | 'results' | 'faults'> {
  groups: Map<string, FailureGroup>;
  /** For each kind of `error` or `inconclusive` result: the earliest such run, and how many there were. */
  troubles: Map<string, Attempt & { count: number }>;
}

const MAX_TROUBLES = 20;

export function createTally(): Tally {
  const results = Object.fromEntries(RESULTS.map((result) => [result, 0])) as Tally['results'];
  return { runs: 0, results, faults: {}, groups: new Map(), troubles: new Map() };
}

/**
 * Adds a run to the tally. The tally does not grow with the number of runs or depend on the order in which they end.
 */
export function count(tally: Tally, attempt: Attempt): void {
  const { run, subject, schedule, generated, runSummary } = attempt;
  const { result, failure, fired, message } = runSummary;
  tally.runs++;
  tally.results[result]++;
  for (const { kind, fault } of generated.factors) {
    if (!fault) continue;
    tally.faults[kind] ??= { armed: 0, fired: 0 };
    tally.faults[kind].armed++;
    if (fired.includes(fault)) tally.faults[kind].fired++;
  }

  if (failure) {
    const faults =
      failure.requestFaults.length > 0 ? failure.requestFaults : fired.filter((one) => failure.factors.includes(one));
    const key = [subject, failure.because, ...faults.toSorted()].join();
    const group = { subject, schedule, generated, failure, count: 0, firstRun: run };
    const old = tally.groups.get(key) ?? group;
    const smaller = compareCases(group, old) < 0 ? group : old;
    tally.groups.set(key, { ...smaller, count: old.count + 1, firstRun: Math.min(run, old.firstRun) });
  } else if (result === 'error' || result === 'inconclusive') {
    const key = `${subject} ${message.split(/\n|\. /)[0]?.replace(/\d+/g, '')}`;
    const old = tally.troubles.get(key);
    if (old || tally.troubles.size < MAX_TROUBLES)
      tally.troubles.set(key, { ...(old && old.run < run ? old : attempt), count: (old?.count ?? 0) + 1 });
  }
}

export function compareCases(a: Case, b: Case): number {
  const text = ({ generated }: Case) => JSON.stringify(generated.document);
  return sizeOf(a) - sizeOf(b) || Number(text(a) > text(b)) - Number(text(a) < text(b));
}
