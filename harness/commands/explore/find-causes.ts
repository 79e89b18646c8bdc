import { type Failure, sameSymptom } from './outcome.ts';
import type { Case } from './shrink.ts';
import { compareCases, type Lead } from './tally.ts';

/** A shrunk case, with the failures that it explains. */
export interface Cause extends Lead {
  /** As the search found it. */
  original: Case;
}

/** One bug can be reached in many ways. Beyond this many, failures of one symptom are counted with its first cause. */
const SHRINKS_PER_SYMPTOM = 4;

/**
 * A mishap is aimed only at a schedule that passed without it. So a cause that needs no mishap cannot explain a
 * failure that had one, until shrinking shows that the mishap was beside the point.
 */
function explains(cause: Failure, failure: Failure): boolean {
  const aimedAlike = cause.mishaps.length > 0 || failure.mishaps.length === 0;
  return aimedAlike && cause.ingredients.every((one) => failure.ingredients.includes(one));
}

/** Groups failures by what is left of them after shrinking, and shrinks only those that no known cause explains. */
export async function findCauses(leads: Iterable<Lead>, shrink: (lead: Lead) => Promise<Case>): Promise<Cause[]> {
  const causes: Cause[] = [];
  const shrunk: Case[] = [];
  const simplestFirst = (a: Lead, b: Lead) =>
    a.failure.mishaps.length - b.failure.mishaps.length || b.count - a.count || compareCases(a, b);

  for (const lead of [...leads].sort(simplestFirst)) {
    const isAlike = (other: Case) => other.subject === lead.subject && sameSymptom(other.failure, lead.failure);
    const alike = causes.filter(isAlike);
    const explaining = ({ failure }: Case) => alike.find((cause) => explains(cause.failure, failure));
    let cause = explaining(lead) ?? (shrunk.filter(isAlike).length >= SHRINKS_PER_SYMPTOM ? alike[0] : undefined);
    if (!cause) {
      const small = await shrink(lead);
      shrunk.push(small);
      cause = explaining(small);
      if (!cause) causes.push({ ...lead, ...small, original: lead });
    }
    if (cause)
      Object.assign(cause, { count: cause.count + lead.count, firstRun: Math.min(cause.firstRun, lead.firstRun) });
  }
  return causes.sort((a, b) => a.firstRun - b.firstRun);
}
