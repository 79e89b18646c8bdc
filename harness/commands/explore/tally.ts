import type { Document } from './document.ts';
import type { ExploreReport } from './report.ts';
import { RESULTS, type RunSummary } from './run-summary.ts';
import type { GeneratedContract } from './schedules/to-contract.ts';

/** The runs that ended in one kind of `error` or `inconclusive` result, with the contract of the earliest. */
interface TroubleGroup extends Pick<RunSummary, 'result' | 'message'> {
  subject: number;
  document: Document;
  count: number;
  firstRun: number;
}

/** The counts of a search. They do not grow with the number of runs. */
export interface Tally extends Pick<ExploreReport, 'runs' | 'results' | 'faults'> {
  troubles: Record<string, TroubleGroup>;
  /** The results of each subject, by its index. A state of version 2 has none. */
  subjects?: Record<number, ExploreReport['results']>;
}

const MAX_TROUBLES = 20;

const noResults = () => Object.fromEntries(RESULTS.map((result) => [result, 0])) as Tally['results'];

export const createTally = (): Tally => ({ runs: 0, results: noResults(), faults: {}, troubles: {} });

export function tallyOf(run: number, subject: number, generated: GeneratedContract, summary: RunSummary): Tally {
  const { result, fired, message } = summary;
  const tally = { ...createTally(), runs: 1 };
  tally.results[result]++;
  tally.subjects = { [subject]: tally.results };
  for (const { kind, fault } of generated.factors) {
    if (fault) addFault(tally, kind, { armed: 1, fired: Number(fired.includes(fault)) });
  }
  if (result === 'error' || result === 'inconclusive') {
    const key = `${subject} ${message.split(/\n|\. /)[0]?.replace(/\d+/g, '')}`;
    tally.troubles[key] = { subject, result, message, document: generated.document, count: 1, firstRun: run };
  }
  return tally;
}

function addFault({ faults }: Tally, kind: string, { armed, fired }: Tally['faults'][string]) {
  faults[kind] = { armed: armed + (faults[kind]?.armed ?? 0), fired: fired + (faults[kind]?.fired ?? 0) };
}

export function addTally(tally: Tally, more: Tally): void {
  tally.runs += more.runs;
  for (const result of RESULTS) tally.results[result] += more.results[result];
  for (const [subject, results] of Object.entries(more.subjects ?? {})) {
    const sum = { ...(tally.subjects?.[Number(subject)] ?? noResults()) };
    for (const result of RESULTS) sum[result] += results[result];
    tally.subjects = { ...tally.subjects, [subject]: sum };
  }
  for (const [kind, counts] of Object.entries(more.faults)) addFault(tally, kind, counts);
  for (const [key, group] of Object.entries(more.troubles)) {
    const old = tally.troubles[key];
    if (!old && Object.keys(tally.troubles).length >= MAX_TROUBLES) continue;
    const earliest = old && old.firstRun < group.firstRun ? old : group;
    tally.troubles[key] = { ...earliest, count: group.count + (old?.count ?? 0) };
  }
}
