import { stripVTControlCharacters, styleText } from 'node:util';
import { type Result, titleOfResult, whereOf } from './run-report.ts';
import { untestedIn } from './untested.ts';

const COLOURS = { pass: 'green', fail: 'red', inconclusive: 'yellow', error: 'magenta', unsupported: 'gray' } as const;

/**
 * Makes untrusted text, such as names and log lines, safe to print: it cannot control the terminal or act as a GitHub
 * workflow command.
 */
export function plain(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/(?![\n\t])[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, '\uFFFD')
    .replace(/^(\s*):(?=:)/gm, '$1: ')
    .replaceAll('##[', '## [');
}

export const seconds = (ms: number): string => `${(ms / 1000).toFixed(ms < 1000 ? 2 : 1)}s`;

export function labelOf({ verdict, flaky, known }: Result): string {
  return flaky ? 'FLAKY' : known === undefined ? verdict.toUpperCase() : 'KNOWN';
}

/** One line for a result that needs no attention, and the whole story for one that does. */
export function formatResult(result: Result, { colour = false } = {}): string {
  const { verdict, message, story, rerun, known, clock, clockReason, notes = [], repeats = [] } = result;
  const paint = (style: Parameters<typeof styleText>[0], text: string) =>
    colour ? styleText(style, text, { validateStream: false }) : text;
  const remarks = [
    verdict === 'unsupported' ? message.replace(/^It |\.$/g, '') : seconds(result.durationMs),
    clock === 'aged' && clockReason ? `aged, because ${clockReason}` : (clock ?? (result.aged && 'aged')),
    result.level === 'recommended' && 'recommended',
    known !== undefined && `${verdict}: ${known}`,
  ];
  const label = paint(known === undefined ? COLOURS[verdict] : 'gray', labelOf(result));
  const head = `${label} ${plain(`${titleOfResult(result)}  ${whereOf(result)}`)}  ${paint('gray', plain(remarks.filter(Boolean).join(', ')))}`;
  const quiet = verdict === 'pass' || verdict === 'unsupported' || known !== undefined;
  const body = [
    ...(result.flaky ? [`Its verdict varies: ${repeats.map((attempt) => attempt.verdict).join(', ')}.`] : []),
    ...(quiet ? [] : (story ?? message.split('\n'))),
    ...untestedIn(result),
    ...notes.map((note) => `Note: ${note}`),
    ...(quiet || !rerun ? [] : [`Run again: ${rerun}`]),
  ];
  const indented = body.flatMap((line) => plain(line).split('\n')).map((line) => (line ? `  ${line}` : ''));
  return [head, ...indented, ...(quiet ? [] : [''])].join('\n');
}
