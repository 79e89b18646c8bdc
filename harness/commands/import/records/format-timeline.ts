import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Journal } from '../../../judge/journal.ts';
import { digestOf, formatJournal } from '../../../judge/journal-text.ts';
import { formatHtml } from '../../../reports/html/format-html.ts';
import type { Result, RunReport } from '../../../reports/run-report.ts';
import { makeScratchDirectory } from '../../../system/processes/scratch-directory.ts';

export const JOURNAL_FILE = 'timeline.jsonl';
export const REPORT_FILE = 'report.html';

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
