import { RESULTS } from './outcome.ts';
import type { ExploreReport } from './report.ts';
import type { Attempt } from './search.ts';
import { type Case, sizeOf } from './shrink.ts';

/** Failures that look alike before they are shrunk, and the smallest of them. */
export interface Lead extends Case {
  count: number;
  firstRun: number;
}

export interface Tally extends Pick<ExploreReport, 'runs' | 'results' | 'faults'> {
  leads: Map<string, Lead>;
  /** The earliest run of each kind that ended with no answer, and how many did. */
  troubles: Map<string, Attempt & { count: number }>;
}

const MAX_TROUBLES = 20;

export function createTally(): Tally {
  const results = Object.fromEntries(RESULTS.map((result) => [result, 0])) as Tally['results'];
  return { runs: 0, results, faults: {}, leads: new Map(), troubles: new Map() };
}

/** What is kept does not grow with the number of runs, and does not depend on the order in which they end. */
export function count(tally: Tally, attempt: Attempt): void {
  const { run, subject, schedule, script, outcome } = attempt;
  const { result, failure, fired, message } = outcome;
  tally.runs++;
  tally.results[result]++;
  for (const { kind, fault } of script.ingredients) {
    if (!fault) continue;
    tally.faults[kind] ??= { armed: 0, fired: 0 };
    tally.faults[kind].armed++;
    if (fired.includes(fault)) tally.faults[kind].fired++;
  }

  if (failure) {
    const triggers =
      failure.mishaps.length > 0 ? failure.mishaps : fired.filter((one) => failure.ingredients.includes(one));
    const key = [subject, failure.because, ...triggers.toSorted()].join();
    const lead = { subject, schedule, script, failure, count: 0, firstRun: run };
    const old = tally.leads.get(key) ?? lead;
    const smaller = compareCases(lead, old) < 0 ? lead : old;
    tally.leads.set(key, { ...smaller, count: old.count + 1, firstRun: Math.min(run, old.firstRun) });
  } else if (result === 'error' || result === 'inconclusive') {
    const key = `${subject} ${message.split(/\n|\. /)[0]?.replace(/\d+/g, '')}`;
    const old = tally.troubles.get(key);
    if (old || tally.troubles.size < MAX_TROUBLES)
      tally.troubles.set(key, { ...(old && old.run < run ? old : attempt), count: (old?.count ?? 0) + 1 });
  }
}

export function compareCases(a: Case, b: Case): number {
  const text = ({ script }: Case) => JSON.stringify(script.document);
  return sizeOf(a) - sizeOf(b) || Number(text(a) > text(b)) - Number(text(a) < text(b));
}
