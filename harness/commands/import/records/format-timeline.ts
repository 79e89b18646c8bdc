import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Contract } from '../../../contract/contract.ts';
import type { Journal, JournalHeader } from '../../../judge/journal.ts';
import { digestOf, formatJournal } from '../../../judge/journal-text.ts';
import { formatHtml } from '../../../reports/html/format-html.ts';
import type { Result, RunReport } from '../../../reports/run-report.ts';
import { makeScratchDirectory } from '../../../system/processes/scratch-directory.ts';
import { type Located, placeOf } from '../input/record.ts';
import type { Names } from '../names.ts';

export const JOURNAL_FILE = 'timeline.jsonl';
export const REPORT_FILE = 'report.html';

export const NO_BREACH =
  'The records show no write that breaks an invariant. That is not a pass, since they cannot show everything.';

export const spelledTime = (time: number): string => new Date(time).toISOString().replace('.000', '');

/** CloudTrail names its files after the account, so a timeline that may be shared gives each file's number instead. */
export function placeToShare(records: readonly Located[], names: Names): (record: Located) => string {
  const numbers = new Map([...new Set(records.map(({ file }) => file))].map((file, index) => [file, index + 1]));
  return (record) => (names.keepsReal ? placeOf(record) : `file ${numbers.get(record.file)}, line ${record.line}`);
}

type Subject = Pick<JournalHeader, 'platform' | 'invariants'> & Pick<Contract, 'role'> & { start: number };

export function headerOf({ start, role, platform, invariants }: Subject): JournalHeader {
  const contract: Contract = {
    ...{ apiVersion: 'scalesafe/v1', kind: 'Contract', name: 'imported/timeline', level: 'required', role },
    summary: `What the records show from ${new Date(start).toISOString()} on. Nothing was run. "scenario" is any caller but the ${role}.`,
    ...{ requires: [], references: [], catches: [], without: {}, given: { pools: {} }, steps: [], expect: [] },
  };
  const setting = { controller: 'imported records', cluster: 'recorded', seed: 0, time: 'real' } as const;
  return { apiVersion: 'scalesafe/v1', kind: 'Journal', contract, invariants, platform, ...setting };
}

/** Records can show that an invariant was broken, and never that all of them held. */
type Finding = Pick<Result, 'message' | 'notes'> & { verdict: 'fail' | 'inconclusive' };

/** The files of a timeline. Its journal has a kind of its own, so that nothing takes it for the evidence of a run. */
export async function formatTimeline({ header, events }: Journal, finding: Finding): Promise<Record<string, string>> {
  const text = formatJournal({ header: Object.assign({}, header, { kind: 'Timeline' }), events });
  const { contract, platform, controller, cluster, seed } = header;
  const result: Result = {
    ...{ contract: contract.name, level: contract.level, platform, controller, ...finding },
    ...{ durationMs: events.at(-1)?.time ?? 0, journal: JOURNAL_FILE, journalDigest: digestOf(text) },
  };
  const report: RunReport = { apiVersion: 'scalesafe/v1', kind: 'RunReport', seed, cluster, results: [result] };
  const scratch = await makeScratchDirectory();
  try {
    await writeFile(join(scratch.path, JOURNAL_FILE), text);
    return { [JOURNAL_FILE]: text, [REPORT_FILE]: await formatHtml(scratch.path, report) };
  } finally {
    await scratch.remove();
  }
}
