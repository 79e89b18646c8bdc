import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { LIMITS } from '../../model/limits.ts';
import { UsageError } from '../../model/usage-error.ts';
import { prepareOut } from '../../reports/out-folder.ts';
import { readText } from '../../system/files/read-text.ts';
import { type Cause, countWith, explanationOf } from './findings/causes.ts';
import { sizeOf } from './findings/shrink.ts';
import { writeReport } from './keep-search.ts';
import type { ExploreReport } from './report.ts';
import { reportOf } from './report-of.ts';
import { newSearch, type SearchState } from './search-state.ts';
import { differencesBetween, readState, type SavedSearch } from './state-file.ts';
import { addTally } from './tally.ts';

type Part = SavedSearch & { file: string };

/** The states of searches that a path names. A folder that also has the report of a run stands for that report. */
export function stateFilesIn(path: string): string[] {
  if (!existsSync(path) || !statSync(path).isDirectory()) return path.endsWith('.state.json') ? [path] : [];
  if (existsSync(join(path, 'report.json'))) return [];
  const names = readdirSync(path).filter((name) => /^explore(-\d+-of-\d+)?\.state\.json$/.test(name));
  const ofShards = names.filter((name) => name.includes('-of-'));
  return (ofShards.length > 0 ? ofShards : names).map((name) => join(path, name));
}

function readParts(path: string): Part[] {
  const files = stateFilesIn(path);
  if (files.length === 0)
    throw new UsageError(
      `${path}: there is no shard of a search here. Name the folders of \`explore --shard i/n --out\`.`,
    );
  return files.map((file) => {
    const { terms, state } = readState(file);
    return { file, terms, state: { ...state, hasEnded: state.hasEnded && !isWithdrawn(file) } };
  });
}

/**
 * A command that is refused or killed before its first save leaves the state of an earlier search behind, and marks
 * only the report as interrupted. That state must not be taken for the result of the later command.
 */
function isWithdrawn(stateFile: string): boolean {
  const report = stateFile.replace(/\.state\.json$/, '.json');
  return existsSync(report) && /^ {2}"interrupted": true/m.test(readText(report, LIMITS.journalBytes));
}

function inOrder(parts: Part[]): SearchState[] {
  const [first] = parts as [Part];
  for (const { file, state, terms } of parts) {
    if (!state.shard) throw new UsageError(`${file}: this is a whole search, not a shard. There is nothing to merge.`);
    const differences = differencesBetween(terms, first.terms);
    if (!differences) continue;
    throw new UsageError(
      `${file} and ${first.file} are shards of different searches. They differ in ${differences}. Give every shard the same program, flags and n.`,
    );
  }
  const count = first.state.shard?.count ?? 0;
  return Array.from({ length: count }, (_, place) => {
    const [part, twin] = parts.filter(({ state }) => state.shard?.index === place + 1);
    if (!part) throw new UsageError(`Shard ${place + 1}/${count} is missing. Name its folder too.`);
    if (!twin) return part.state;
    throw new UsageError(`${part.file} and ${twin.file} overlap: both are shard ${place + 1}/${count}. Name only one.`);
  });
}

/** Of the cases of one cause, the one that fails most surely stands for it, and then the smallest. */
function joinCauses(all: Cause[]): Cause[] {
  const rate = ({ reruns }: Cause) => reruns.failed / (reruns.runs || 1);
  const breadth = ({ best }: Cause) => best.failure.causes.length;
  const joined: Cause[] = [];
  for (const cause of all.sort(
    (a, b) => rate(b) - rate(a) || breadth(a) - breadth(b) || sizeOf(a.best) - sizeOf(b.best),
  )) {
    const known = explanationOf(cause, joined);
    if (known) countWith(known, cause);
    else joined.push(cause);
  }
  return joined;
}

/** Joins all the shards of one search into one report, with one finding for each cause. */
export async function mergeSearches(paths: readonly string[], { out }: { out?: string } = {}): Promise<ExploreReport> {
  const shards = inOrder(paths.flatMap(readParts));
  const whole = newSearch({ ...(shards[0] as SearchState), shard: undefined });
  for (const { tally, experience, durationMs } of shards) {
    addTally(whole.tally, tally);
    whole.durationMs += durationMs;
    for (const [subject, { seen }] of whole.experience.entries()) Object.assign(seen, experience[subject]?.seen);
  }
  const sum = (purpose: 'shrinking' | 'confirming') =>
    shards.reduce((total, { otherRuns }) => total + (otherRuns?.[purpose] ?? 0), 0);
  whole.otherRuns = shards[0]?.otherRuns && { shrinking: sum('shrinking'), confirming: sum('confirming') };
  whole.causes = joinCauses(shards.flatMap(({ causes }) => causes));
  whole.hasEnded = shards.every(({ hasEnded }) => hasEnded);
  const report = reportOf(whole, out);
  if (out === undefined) return report;
  await prepareOut(out);
  await writeReport(report, out);
  return report;
}
