import { digestOfData } from '../../certify/canonical.ts';
import type { Document } from '../document.ts';
import type { Executor } from '../executor.ts';
import { sameSymptom } from '../run-summary.ts';
import type { Setting } from '../schedules/setting.ts';
import { REDUCTIONS } from '../schedules/smaller.ts';
import { toContract } from '../schedules/to-contract.ts';
import type { Case, Cause } from './causes.ts';

export interface Shrinking {
  setting: Setting;
  execute: Executor;
  /** How many candidates may be run at once just now, and how many for one cause in all. */
  width(): number;
  budget: number;
  /** Called for each run whose result is used. */
  onRun(purpose: 'shrinking' | 'confirming'): void;
  signal?: AbortSignal;
}

/** A candidate that has not failed this much later than the best case did is given up, which saves its horizons. */
const LATER = { factor: 1.25, ms: 120_000 };

/** What shrinking minimises: the number of steps first, then of machines and of fixed waits, then the contract's length. */
export function sizeOf({ schedule, document }: Omit<Case, 'failure'>): number {
  const machines = schedule.pools.flatMap((pool) => pool.machines).length;
  const waits = schedule.entries.filter((entry) => 'name' in entry && entry.name === 'time').length;
  return document.steps.length * 1e6 + machines * 1e4 + waits * 1e3 + JSON.stringify(document).length;
}

const keyOf = (document: Document) => digestOfData(document).slice(-12);

function candidatesFor({ best, tried }: Cause, setting: Setting) {
  const known = new Set([...tried, keyOf(best.document)]);
  for (const reduce of REDUCTIONS) {
    const candidates = reduce(best.schedule).flatMap((schedule) => {
      const generated = toContract(schedule, setting);
      const { document } = generated;
      const key = keyOf(document);
      const isNew = known.size < known.add(key).size;
      return isNew && sizeOf({ schedule, document }) <= sizeOf(best) ? [{ schedule, generated, key }] : [];
    });
    if (candidates.length > 0) return candidates;
  }
  return [];
}

/**
 * Tries the next few smaller schedules, and keeps the first that breaks the same expectation first. All progress is in
 * the cause, so shrinking can stop after any step and go on later. Candidates behind the one that is kept do not count
 * as tried, so that the outcome does not depend on the width.
 */
export async function shrinkStep(cause: Cause, shrinking: Shrinking): Promise<void> {
  const { setting, execute, width, budget, signal, onRun } = shrinking;
  const batch = candidatesFor(cause, setting).slice(0, Math.max(0, Math.min(width(), budget - cause.tried.length)));
  cause.isShrunk = batch.length === 0;
  const { failure: wanted } = cause.best;
  const untilMs = setting.cheapTime ? wanted.time * LATER.factor + LATER.ms : undefined;
  const summaries = await Promise.all(batch.map(({ generated }) => execute(cause.subject, generated, { untilMs })));
  for (const [index, { schedule, generated, key }] of batch.entries()) {
    const failure = summaries[index]?.failure;
    const failed = failure !== undefined && sameSymptom(wanted, failure);
    if (!failed && signal?.aborted) continue;
    cause.tried.push(key);
    onRun('shrinking');
    if (!failed) continue;
    cause.best = { schedule, document: generated.document, failure };
    cause.reruns = { runs: 0, failed: 0 };
    return;
  }
}
