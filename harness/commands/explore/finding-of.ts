import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { writeWhole } from '../../system/files/write-whole.ts';
import { commandFor } from '../run/rerun.ts';
import type { Subject } from '../run/subjects.ts';
import { type Bench, RUN_SEED } from './bench.ts';
import { contractText } from './contract-text.ts';
import type { ExploreOptions } from './explore.ts';
import type { Cause } from './find-causes.ts';
import { sameSymptom } from './outcome.ts';
import type { Finding } from './report.ts';
import type { Case } from './shrink.ts';

interface Rerunning {
  bench: Bench;
  /** How many times, and how many at once. */
  runs: number;
  width: number;
}

async function rerun(
  { subject, script, failure }: Case,
  { bench, runs, width }: Rerunning,
): Promise<Finding['reruns']> {
  let failed = 0;
  for (let left = runs; left > 0; left -= width) {
    const outcomes = await Promise.all(Array.from({ length: Math.min(left, width) }, () => bench(subject, script)));
    failed += outcomes.filter((outcome) => sameSymptom(failure, outcome.failure)).length;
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
  // One lucky run can lead the shrinking to a schedule that seldom fails.
  if (reruns.failed * 2 < reruns.runs && cause.script !== cause.original.script) {
    const original = await rerun(cause.original, again);
    if (original.failed > reruns.failed) [best, reruns] = [cause.original, original];
  }

  const { invariant, because, ingredients: needs, story } = best.failure;
  const { document } = best.script;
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
  return { ...finding, file, rerun: commandFor(path, subject, options, RUN_SEED) };
}
