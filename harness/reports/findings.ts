import type { ProgramRecord } from '../judge/journal.ts';
import { exitCodeOf, type Result, type RunReport, titleOfResult, whereOf } from './run-report.ts';
import { plain } from './text.ts';

// The wording that the JUnit, Markdown, HTML and GitHub reports share, so that they cannot disagree.

/** This text appears near the start of every report, and distinguishes it from a user's file of the same name. */
export const SIGNATURE = 'Written by scalesafe';

export const AGED = 'Time was passed by shifting timestamps, which cannot reach a timer in the memory of a controller.';

export const nameOf = (result: Result): string => `${titleOfResult(result)} on ${whereOf(result)}`;

export const suiteOf = ({ contract }: Result): string => /^(.+)\//.exec(contract)?.[1] ?? 'other';

/** Text from elsewhere, without the characters that XML forbids or that would reorder the text around them. */
export const printable = (text: string): string =>
  plain(text.replaceAll('\r\n', '\n')).replace(/[\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD');

export interface Problem {
  kind: 'baseline' | 'not-run' | 'nothing-run' | 'unfinished';
  title: string;
  text: string;
}

/** The reasons, other than individual results, for which a run breaks the build. */
export function problemsOf(report: RunReport): Problem[] {
  const { baselineProblems = [], notRun } = report;
  const problems = baselineProblems.map((text): Problem => ({ kind: 'baseline', title: 'Baseline', text }));
  if (notRun) {
    const results = notRun === 1 ? '1 planned result is' : `${notRun} planned results are`;
    const text = `${results} missing: the run was interrupted, or stopped at its first failure.`;
    problems.push({ kind: 'not-run', title: 'Not run', text });
  }
  if (exitCodeOf(report) === 2) {
    problems.push({ kind: 'nothing-run', title: 'Nothing was run', text: 'Every selected contract is unsupported.' });
  }
  return problems;
}

export function outcomeOf(report: RunReport): 'Passed' | 'Passed with known failures' | 'Failed' | 'No verdict' {
  const code = exitCodeOf(report);
  if (code !== 0) return code === 1 ? 'Failed' : 'No verdict';
  return report.results.some(({ known }) => known !== undefined) ? 'Passed with known failures' : 'Passed';
}

/** The program and the files that it was given, each with enough of its digest to tell two builds apart. */
export const nameOfProgram = ({ binary, image, arguments: files, importsUncovered }: ProgramRecord): string =>
  [binary, image, ...files].flatMap((file) => (file ? `${file.name} ${file.digest.slice(0, 19)}` : [])).join(' with ') +
  (importsUncovered ? ' (its imports are not covered)' : '');

/** What was tested, and how. */
export function settingOf({ results, programs = [], cluster, seed, shard }: RunReport): string[] {
  return [
    ...new Set(results.map(({ controller }) => controller)),
    ...new Set(results.flatMap(({ replicas }) => (replicas ? `${replicas} replicas` : []))),
    ...programs.filter(({ alongside }) => !alongside).map(nameOfProgram),
    ...new Set(results.flatMap(({ alongside }) => (alongside ? `${alongside} alongside` : []))),
    ...programs.filter(({ alongside }) => alongside).map(nameOfProgram),
    `${cluster} cluster`,
    `seed ${seed}`,
    ...(shard ? [`shard ${shard.index} of ${shard.count}, one part of ${shard.total} results`] : []),
  ];
}

/** The remarks to show next to a verdict, such as that it is a known failure or flaky. */
export function remarksOf({ verdict, known, flaky, repeats = [], aged, notes = [] }: Result): string[] {
  const verdicts = repeats.map((attempt) => attempt.verdict);
  const counts = [...new Set(verdicts)].map((one) => `${verdicts.filter((other) => other === one).length} ${one}`);
  return [
    ...(known === undefined ? [] : [`Known ${verdict}: ${known}`]),
    ...(flaky ? [`Flaky. Its verdict varies: ${counts.join(', ')}.`] : []),
    ...(aged ? [`Aged. ${AGED}`] : []),
    ...notes.map((note) => `Note: ${note}`),
  ];
}

/** All that there is to say about a result, as preformatted text. */
export function accountOf(result: Result): string {
  const { story, message, rerun } = result;
  const lines = [...(story ?? (message ? [message] : [])), ...remarksOf(result)];
  return printable([...lines, ...(rerun ? [`Run again: ${rerun}`] : [])].join('\n'));
}

export function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): [string, T[]][] {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups];
}
