import type { Document } from '../document.ts';
import { type Failure, sameSymptom } from '../run-summary.ts';
import type { Schedule } from '../schedules/schedule.ts';

/** A schedule that failed, with its contract. */
export interface Case {
  schedule: Schedule;
  document: Document;
  failure: Failure;
}

/** One reason for failing, with the failures that it explains. */
export interface Cause {
  subject: number;
  /** The smallest case so far, and the case as the search found it. */
  best: Case;
  original: Case;
  /** The digests of the smaller contracts that have been tried. */
  tried: string[];
  isShrunk: boolean;
  /** How often `best` has been run again, and how often it failed. */
  reruns: { runs: number; failed: number };
  /** Whether nothing is left to do for it. */
  isDone: boolean;
  /** How many runs of the search failed for it, and the first that did. */
  count: number;
  firstRun: number;
  /** How many later runs had all that it needs, and did not fail for it. */
  spared: number;
  /** What the other failures needed, where that was something else. */
  alike: string[];
}

const MAX_ALIKE = 5;

export function createCause(subject: number, found: Case, run: number): Cause {
  const progress = { tried: [], isShrunk: false, reruns: { runs: 0, failed: 0 }, isDone: false };
  return { subject, best: found, original: found, ...progress, count: 1, firstRun: run, spared: 0, alike: [] };
}

/**
 * Whether a known cause accounts for a failure with the same symptom. It does if the failure involves just the same
 * causes. It also does if the failure involves more, provided that the known one says enough: one that needs no fault
 * on a request would otherwise hide every other bug with its symptom. One that fails only by chance cannot be told
 * from others by shrinking, so it accounts for them too.
 */
export function explains({ best: { failure: known }, reruns }: Cause, failure: Failure): boolean {
  if (!sameSymptom(known, failure) || !known.causes.every((one) => failure.causes.includes(one))) return false;
  const isSpecific = known.causes.some((one) => one.includes(' at ') || one === 'delay');
  const isByChance = reruns.failed > 0 && reruns.failed < reruns.runs;
  return known.causes.length === failure.causes.length || isSpecific || isByChance;
}

/** Finds another cause that accounts for this one. One that never failed again accounts for nothing. */
export function explanationOf(cause: Cause, among: readonly Cause[]): Cause | undefined {
  return among.find(
    (known) =>
      known !== cause &&
      known.subject === cause.subject &&
      known.reruns.failed > 0 &&
      explains(known, cause.best.failure),
  );
}

/** Counts the failures of `other` with a known cause. */
export function countWith(known: Cause, other: Cause): void {
  known.count += other.count;
  known.firstRun = Math.min(known.firstRun, other.firstRun);
  const { factors } = other.best.failure;
  const differs = !known.best.failure.factors.every((one) => factors.includes(one));
  const alike = [...known.alike, ...(differs ? [factors.join(', ') || 'only its fleet'] : []), ...other.alike];
  known.alike = [...new Set(alike)].slice(0, MAX_ALIKE);
}
