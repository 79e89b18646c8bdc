import { existsSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { digestOf } from '../../judge/journal-text.ts';
import { prepareOut } from '../../reports/out-folder.ts';
import { writeWhole } from '../../system/files/write-whole.ts';
import type { ExploreReport } from './report.ts';
import { reportOf, stemOf } from './report-of.ts';
import type { SearchState } from './search-state.ts';
import { resumeState, setStateAside, stateFileIn, type Terms, writeState } from './state-file.ts';

/**
 * Writes a report and its findings' contracts. `written` has the digest of each contract that this search wrote before.
 * One that has turned out to be no finding of its own is removed, unless somebody has edited it.
 */
export async function writeReport(report: ExploreReport, out: string, written: Record<string, string> = {}) {
  for (const { file, contract } of report.findings) {
    if (!file || (written[file] === digestOf(contract) && existsSync(join(out, file)))) continue;
    await writeWhole(join(out, file), contract);
    written[file] = digestOf(contract);
  }
  await writeWhole(join(out, `${stemOf(report)}.json`), `${JSON.stringify(report, null, 2)}\n`);
  for (const [file, digest] of Object.entries(written)) {
    if (report.findings.some((finding) => finding.file === file)) continue;
    if (digestOf(await readFile(join(out, file)).catch(() => '')) === digest) await rm(join(out, file));
    delete written[file];
  }
}

/** Gives the state to work on, and a function that writes it to the folder together with its report and findings. */
export async function keepSearch(out: string, fresh: SearchState, terms: Terms, resume = false) {
  const file = stateFileIn(out, fresh.shard);
  // The program may be at another path than last time, so the places are always this sitting's.
  const state = resume ? { ...resumeState(file, terms), places: fresh.places } : fresh;
  await prepareOut(out);
  if (!resume) await setStateAside(file);
  async function save() {
    await writeReport(reportOf(state, out), out, state.written);
    await writeState(file, { terms, state });
  }
  return { state, save };
}
