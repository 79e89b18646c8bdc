import { sameSymptom } from '../run-summary.ts';
import { toContract } from '../schedules/to-contract.ts';
import type { Case, Cause } from './causes.ts';
import type { Shrinking } from './shrink.ts';

export interface Confirming extends Omit<Shrinking, 'budget'> {
  /** How many times a contract is run again. */
  reruns: number;
  /** Whether to stop for now, once a contract has been run again at all. */
  isShortOfTime?(): boolean;
}

/** Runs a case again until `tally` has enough runs. The first goes on to its end, and gives the case its whole story. */
async function rerun(subject: number, found: Case, tally: Cause['reruns'], confirming: Confirming) {
  const { setting, execute, width, reruns, signal, onRun } = confirming;
  const generated = toContract(found.schedule, setting);
  while (tally.runs < reruns && !signal?.aborted) {
    if (tally.runs > 0 && confirming.isShortOfTime?.()) return;
    const extents = Array.from({ length: Math.min(reruns - tally.runs, width()) }, (_, index) => ({
      whole: tally.failed === 0 && index === 0,
    }));
    const summaries = await Promise.all(extents.map((extent) => execute(subject, generated, extent)));
    for (const [index, { failure }] of summaries.entries()) {
      const failed = failure !== undefined && sameSymptom(found.failure, failure);
      if (failed && extents[index]?.whole) found.failure = { ...found.failure, story: failure.story };
      if (failed) tally.failed++;
      else if (signal?.aborted) continue;
      tally.runs++;
      onRun('confirming');
    }
  }
}

/** Finds out how often the best case of a cause fails again. */
export async function confirm(cause: Cause, confirming: Confirming): Promise<void> {
  const { subject, best, original, reruns } = cause;
  const isNew = reruns.runs < confirming.reruns;
  await rerun(subject, best, reruns, confirming);
  if (reruns.runs < confirming.reruns) return;
  // A failure by chance can lead shrinking to a schedule that seldom fails. If so, the original schedule is tried too.
  if (isNew && reruns.failed * 2 < reruns.runs && JSON.stringify(best.document) !== JSON.stringify(original.document)) {
    const again = { runs: 0, failed: 0 };
    await rerun(subject, original, again, { ...confirming, isShortOfTime: undefined });
    if (again.failed > reruns.failed) Object.assign(cause, { best: original, reruns: again });
  }
  cause.isDone = cause.isShrunk && !confirming.signal?.aborted;
}
