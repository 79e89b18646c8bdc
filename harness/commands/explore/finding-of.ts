import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { asSelector } from '../../contract/selector.ts';
import { writeWhole } from '../../system/files/write-whole.ts';
import { commandFor } from '../run/rerun.ts';
import type { Subject } from '../run/subjects.ts';
import { contractText } from './contract-text.ts';
import { type Executor, RUN_SEED } from './executor.ts';
import type { ExploreOptions } from './explore-options.ts';
import type { Cause } from './find-causes.ts';
import type { Finding } from './report.ts';
import { sameSymptom } from './run-summary.ts';
import type { Case } from './shrink.ts';

interface Rerunning {
  execute: Executor;
  /** How many times to run the contract again. `width` is how many of those runs go on at once. */
  runs: number;
  width: number;
}

async function rerun(
  { subject, generated, failure }: Case,
  { execute, runs, width }: Rerunning,
): Promise<Finding['reruns']> {
  let failed = 0;
  for (let left = runs; left > 0; left -= width) {
    const summaries = await Promise.all(
      Array.from({ length: Math.min(left, width) }, () => execute(subject, generated)),
    );
    failed += summaries.filter((runSummary) => sameSymptom(failure, runSummary.failure)).length;
  }
  return { runs, failed };
}

export const placeOf = ({ controller, platform }: Subject) => ({
  controller: controller.name,
  role: controller.role,
  platform: platform.name,
});

/** Runs a cause again and, if it fails again, writes its contract. */
export async function findingOf(
  cause: Cause,
  subject: Subject,
  again: Rerunning,
  options: ExploreOptions,
): Promise<Finding> {
  let best: Case = cause;
  let reruns = await rerun(best, again);
  // A failure by chance can lead shrinking to a schedule that seldom fails. If so, the original schedule is tried too.
  if (reruns.failed * 2 < reruns.runs && cause.generated !== cause.original.generated) {
    const original = await rerun(cause.original, again);
    if (original.failed > reruns.failed) [best, reruns] = [cause.original, original];
  }

  const { invariant, because, factors: needs, story } = best.failure;
  const { document } = best.generated;
  const place = placeOf(subject);
  const hash = createHash('sha256')
    .update(JSON.stringify([place.platform, document]))
    .digest('hex');
  const stem = `${invariant}-${hash.slice(0, 6)}`;
  const name = `explored/${stem}`;
  const summary = `The invariant ${invariant} holds${needs.length > 0 ? ` after ${needs.join(', ')}` : ' with no fault'}.`;
  const contract = contractText({ ...document, name, summary });
  const { count: runs, firstRun } = cause;
  const steps = document.steps.length;
  const finding = { name, ...place, invariant, because, needs, steps, runs, firstRun, reruns, story, contract };
  if (options.out === undefined || reruns.failed === 0) return finding;

  const file = `${stem}.yaml`;
  const path = join(options.out, file);
  await writeWhole(path, contract);
  return { ...finding, file, rerun: commandFor([asSelector(path)], subject, options, RUN_SEED) };
}
