import { digestOf, parseJournal } from '../../judge/journal-text.ts';
import { judge } from '../../judge/judge.ts';
import { LIMITS } from '../../model/limits.ts';
import type { Result, RunReport } from '../../reports/run-report.ts';
import { clockOf } from '../../reports/run-report.ts';
import { failureOf } from '../../reports/story.ts';
import { readBytes } from '../../system/files/read-text.ts';

/** Judges saved journals by the contract and invariants that each one holds. */
export function check(files: readonly string[]): RunReport {
  const checked = files.map((file) => {
    const bytes = readBytes(file, LIMITS.journalBytes);
    const journal = parseJournal(bytes.toString(), file);
    const { contract, platform, controller, seed, cluster } = journal.header;
    const { verdict, message, violations, aged, notes } = judge(journal);
    const result: Result = {
      contract: contract.name,
      case: contract.case,
      level: contract.level,
      platform,
      controller,
      verdict,
      message,
      journal: file,
      journalDigest: digestOf(bytes),
      durationMs: journal.events.at(-1)?.time ?? 0,
      ...clockOf(journal.header),
      ...(aged && { aged }),
      ...(notes.length > 0 && { notes }),
      ...failureOf(journal, violations),
    };
    return { result, seed, cluster };
  });
  const { seed = 1, cluster = 'embedded' } = checked[0] ?? {};
  return { apiVersion: 'scalesafe/v1', kind: 'RunReport', seed, cluster, results: checked.map(({ result }) => result) };
}
