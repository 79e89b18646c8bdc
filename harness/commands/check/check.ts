import { digestOf, parseJournal } from '../../judge/journal-text.ts';
import { judge } from '../../judge/judge.ts';
import { LIMITS } from '../../model/limits.ts';
import type { Result, RunReport } from '../../reports/run-report.ts';
import { clockOf } from '../../reports/run-report.ts';
import { failureOf } from '../../reports/story.ts';
import { readBytes } from '../../system/files/read-text.ts';
import { quote } from '../run/rerun.ts';
import { compareWithBundled } from './bundled-rules.ts';

/**
 * Judges saved journals by the contract and invariants that each one holds. A journal passes only if the rules that bear
 * bundled names are the bundled ones.
 */
export function check(files: readonly string[]): RunReport {
  const checked = files.map((file) => {
    const bytes = readBytes(file, LIMITS.journalBytes);
    const journal = parseJournal(bytes.toString(), file);
    const { contract, platform, controller, program, seed, cluster } = journal.header;
    const { violations, aged, ...judged } = judge(journal);
    const { flaw, set = [] } = compareWithBundled(journal.header);
    const isRefused = flaw !== undefined && judged.verdict === 'pass';
    const { verdict, message } = isRefused ? ({ verdict: 'error', message: flaw } as const) : judged;
    const notes = [
      ...judged.notes,
      ...(flaw && !isRefused ? [flaw] : []),
      ...(set.length > 0 ? [`It was run with ${set.map((one) => `--set ${one}`).join(' ')}.`] : []),
    ];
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
      tested: judged.tested,
      ...failureOf(journal, violations),
      ...(verdict !== 'pass' && { rerun: `scalesafe check ${quote(file.replace(/^-/, './-'))}` }),
    };
    return { result, seed, cluster, program: program && { controller, ...program } };
  });
  const { seed = 1, cluster = 'embedded' } = checked[0] ?? {};
  const programs = [
    ...new Map(checked.flatMap(({ program }) => (program ? [[JSON.stringify(program), program]] : []))).values(),
  ];
  const results = checked.map(({ result }) => result);
  return {
    apiVersion: 'scalesafe/v1',
    kind: 'RunReport',
    seed,
    cluster,
    results,
    ...(programs.length > 0 && { programs }),
  };
}
