import { type Failure, sameSymptom } from './run-summary.ts';
import type { Case } from './shrink.ts';
import { compareCases, type FailureGroup } from './tally.ts';

/** A shrunk case, with the failures that it explains. */
export interface Cause extends FailureGroup {
  /** The case as the search found it, before shrinking. */
  original: Case;
}

/** One bug can be reached in many ways. Beyond this many, failures of one symptom are counted with its first cause. */
const SHRINKS_PER_SYMPTOM = 4;

/**
 * Whether a known cause accounts for a failure. A request fault is added only to a schedule that passed without it. So
 * a cause that needs no request fault cannot explain a failure that had one, unless shrinking removes that fault.
 */
function explains(cause: Failure, failure: Failure): boolean {
  const comparable = cause.requestFaults.length > 0 || failure.requestFaults.length === 0;
  return comparable && cause.factors.every((one) => failure.factors.includes(one));
}

/** Groups failures by what is left of them after shrinking, and shrinks only those that no known cause explains. */
export async function findCauses(
  groups: Iterable<FailureGroup>,
  shrink: (group: FailureGroup) => Promise<Case>,
): Promise<Cause[]> {
  const causes: Cause[] = [];
  const shrunk: Case[] = [];
  const simplestFirst = (a: FailureGroup, b: FailureGroup) =>
    a.failure.requestFaults.length - b.failure.requestFaults.length || b.count - a.count || compareCases(a, b);

  for (const group of [...groups].sort(simplestFirst)) {
    const isAlike = (other: Case) => other.subject === group.subject && sameSymptom(other.failure, group.failure);
    const alike = causes.filter(isAlike);
    const explaining = ({ failure }: Case) => alike.find((cause) => explains(cause.failure, failure));
    let cause = explaining(group) ?? (shrunk.filter(isAlike).length >= SHRINKS_PER_SYMPTOM ? alike[0] : undefined);
    if (!cause) {
      const small = await shrink(group);
      shrunk.push(small);
      cause = explaining(small);
      if (!cause) causes.push({ ...group, ...small, original: group });
    }
    if (cause)
      Object.assign(cause, { count: cause.count + group.count, firstRun: Math.min(cause.firstRun, group.firstRun) });
  }
  return causes.sort((a, b) => a.firstRun - b.firstRun);
}
