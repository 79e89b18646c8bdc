import { existsSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { LIMITS } from '../../model/limits.ts';
import { UsageError } from '../../model/usage-error.ts';
import { backUpForeign } from '../../reports/back-up-foreign.ts';
import { readText } from '../../system/files/read-text.ts';
import { writeWhole } from '../../system/files/write-whole.ts';
import { digestOfData } from '../certify/canonical.ts';
import { stemOf } from './report-of.ts';
import type { SearchState } from './search-state.ts';

/** Raise this whenever `SearchState` changes, or a stored schedule would give another contract. */
const VERSION = 3;
/** The version that 0.3.0 wrote. Its counts and findings are those of today, so its shards can still be merged. */
const OLDEST_VERSION = 2;

/** A digest of each thing that two sittings or shards of one search must share, under the words that errors use. */
export type Terms = Record<string, string>;

export const RELEASE = 'release of scalesafe';

export interface SavedSearch {
  terms: Terms;
  state: SearchState;
}

const envelope = z.object({
  apiVersion: z.literal('scalesafe/v1'),
  kind: z.literal('ExploreState'),
  version: z.int(),
  digest: z.string().optional(),
  search: z.unknown().optional(),
});

export const stateFileIn = (out: string, shard: SearchState['shard']): string =>
  join(out, `${stemOf({ shard })}.state.json`);

export function writeState(file: string, search: SavedSearch): Promise<void> {
  const head = { apiVersion: 'scalesafe/v1', kind: 'ExploreState', version: VERSION, digest: digestOfData(search) };
  // The head is spread over lines as a report's is, so that people and `isOwnReport` can tell what the file is.
  return writeWhole(file, `${JSON.stringify(head, null, 2).slice(0, -2)},\n  "search": ${JSON.stringify(search)}\n}\n`);
}

/** Moves an earlier state aside, so that hours of search are not lost to a forgotten `--resume`. */
export async function setStateAside(file: string): Promise<void> {
  await backUpForeign(file);
  if (existsSync(file)) await rename(file, `${file}.bak`);
}

/** The state is no format to be edited. Its digest stands in for a schema: what matches it is what `explore` wrote. */
export function readState(file: string): SavedSearch {
  const fail = (cause: string, fix = 'Restore the file, or start the search again without --resume.') =>
    new UsageError(`${file}: ${cause}. ${fix}`);
  const text = readText(file, LIMITS.journalBytes);
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    throw fail(`this is damaged or cut short (${(error as Error).message})`);
  }
  const saved = envelope.safeParse(data).data;
  if (!saved) throw fail('this is not the state of a search', 'Use a file that `explore --out` wrote.');
  if (saved.version < OLDEST_VERSION || saved.version > VERSION) {
    const fix = 'Use the release of scalesafe that wrote it, or start the search again.';
    throw fail(`its format has version ${saved.version}, and this release reads ${OLDEST_VERSION} to ${VERSION}`, fix);
  }
  if (!saved.search || saved.digest !== digestOfData(saved.search)) throw fail('it has changed since it was written');
  const { terms, state } = saved.search as SavedSearch;
  if (saved.version === VERSION) return { terms, state };
  // Another version is another release, even if a build between two releases gives both one number.
  return { terms: { ...terms, [RELEASE]: `${terms[RELEASE]} version ${saved.version}` }, state };
}

/** As in "the seed, and in the clock". It is empty if nothing differs. */
export function differencesBetween(one: Terms, other: Terms): string {
  const names = Object.keys({ ...one, ...other }).filter((name) => one[name] !== other[name]);
  return names.map((name) => `the ${name}`).join(', and in ');
}

export function resumeState(file: string, terms: Terms): SearchState {
  if (!existsSync(file)) {
    throw new UsageError(`--resume: there is no ${file}. Give the search's own --out and --shard, or remove --resume.`);
  }
  const saved = readState(file);
  const differences = differencesBetween(saved.terms, terms);
  if (!differences) return saved.state;
  throw new UsageError(
    `--resume: ${file} is of another search, which differs in ${differences}. Give the same release, program and flags as before, or another --out.`,
  );
}
