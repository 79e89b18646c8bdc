import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { asSelector } from '../../contract/selector.ts';
import { quote } from '../run/rerun.ts';
import { contractText } from './contract-text.ts';
import type { Cause } from './findings/causes.ts';
import { type ExploreReport, type Finding, isExercised } from './report.ts';
import type { Place, SearchState } from './search-state.ts';

function findingOf(cause: Cause, { flags, ...place }: Place, out: string | undefined): Finding {
  const { best, count: runs, firstRun, reruns, alike, isShrunk, isDone } = cause;
  const { document } = best;
  const { invariant, because, factors: needs, story } = best.failure;
  // The name comes from the case as it was found, so that a case that is shrunk further replaces its earlier file.
  const hash = createHash('sha256')
    .update(JSON.stringify([place.platform, cause.original.document]))
    .digest('hex');
  const stem = `${invariant.replace(/[^a-z0-9-]/g, '-')}-${hash.slice(0, 6)}`;
  const name = `explored/${stem}`;
  const summary = `The invariant ${invariant} holds${needs.length > 0 ? ` after ${needs.join(', ')}` : ' with no fault'}.`;
  const finding: Finding = {
    ...{ name, ...place, invariant, because, needs },
    ...(alike.length > 0 && { alike }),
    ...(!isShrunk && { unshrunk: true }),
    ...{ steps: document.steps.length, runs, firstRun, reruns, story },
    contract: contractText({ ...document, name, summary }),
  };
  if (out === undefined || (isDone && reruns.failed === 0)) return finding;
  const file = `${stem}.yaml`;
  return { ...finding, file, rerun: `scalesafe run ${quote(asSelector(join(out, file)))} ${flags}` };
}

function unexercisedOf({ places, tally, experience }: SearchState): ExploreReport['unexercised'] {
  const unexercised = places.filter((_, subject) => {
    const results = tally.subjects?.[subject];
    // Without counts, all that is known is whether the controller was ever seen to do something.
    return results ? !isExercised(results) : Object.keys(experience[subject]?.seen ?? {}).length === 0;
  });
  return unexercised.length > 0 ? unexercised.map(({ flags: _flags, ...place }) => place) : undefined;
}

/** `out` is the folder that the findings' files are in. */
export function reportOf(state: SearchState, out?: string): ExploreReport {
  const { seed, shard, places, tally, causes, experience, durationMs, hasEnded, otherRuns } = state;
  const unexercised = unexercisedOf(state);
  const byFirstRun = (a: { firstRun: number }, b: { firstRun: number }) => a.firstRun - b.firstRun;
  return {
    apiVersion: 'scalesafe/v1',
    kind: 'ExploreReport',
    seed,
    ...(shard && { shard }),
    runs: tally.runs,
    ...(otherRuns && { allRuns: { searching: tally.runs, ...otherRuns } }),
    durationMs: Math.round(durationMs),
    behaviours: experience.reduce((total, { seen }) => total + Object.keys(seen).length, 0),
    ...(!hasEnded && { interrupted: true }),
    results: tally.results,
    faults: Object.fromEntries(Object.entries(tally.faults).sort(([a], [b]) => (a < b ? -1 : 1))),
    ...(unexercised && { unexercised }),
    findings: causes.toSorted(byFirstRun).map((cause) => findingOf(cause, places[cause.subject] as Place, out)),
    troubles: Object.values(tally.troubles)
      .sort(byFirstRun)
      .map(({ subject, document, result, message, count: runs, firstRun }) => {
        const { flags: _flags, ...place } = places[subject] as Place;
        return { ...place, result, message, runs, firstRun, contract: contractText(document) };
      }),
  };
}

/** As in `explore` or `explore-1-of-2`. */
export const stemOf = ({ shard }: Pick<SearchState, 'shard'>): string =>
  shard ? `explore-${shard.index}-of-${shard.count}` : 'explore';
