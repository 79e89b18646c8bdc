import {
  AGED,
  accountOf,
  groupBy,
  nameOf,
  outcomeOf,
  type Problem,
  printable,
  problemsOf,
  remarksOf,
  SIGNATURE,
  settingOf,
} from './findings.ts';
import { breaksBuild, type Result, type RunReport, tally, titleOfResult } from './run-report.ts';
import { labelOf } from './text.ts';
import { untestedIn } from './untested.ts';

/** GitHub drops a job summary of more than 1 MiB. Three sections grow with the run, and each gets this much. */
const SECTION_BYTES = 300_000;
const ACCOUNT_CHARS = 10_000;

const ICONS: Record<string, string> = {
  PASS: '✅',
  FAIL: '❌',
  INCONCLUSIVE: '❔',
  ERROR: '💥',
  UNSUPPORTED: '➖',
  FLAKY: '🎲',
  KNOWN: '📌',
};

/** One line that renders as itself: no markup, table cell, link, mention, emoji or formula can start in it. */
const inline = (text: string) =>
  printable(text)
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/[\\`*_[\]<>|&~$#@]|:(?=\S)|(?<=www)\.|^[-+=]|(?<=^\d+)[.)]/gi, '\\$&');

function fenced(text: string): string {
  const shown = text.length > ACCOUNT_CHARS ? `${text.slice(0, ACCOUNT_CHARS)}\n[cut; see report.json]` : text;
  const fence = '`'.repeat(Math.max(2, ...(shown.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return `${fence}text\n${shown}\n${fence}`;
}

export function formatMarkdown(report: RunReport, problems: Problem[] = problemsOf(report)): string {
  const { results } = report;
  const attention = results.filter(breaksBuild);
  const remarks = results
    .filter((result) => !breaksBuild(result))
    .flatMap((result) =>
      [...remarksOf({ ...result, aged: false }), ...untestedIn(result)].map(
        (remark) => `- ${inline(nameOf(result))}: ${inline(remark)}`,
      ),
    );
  const blocks = [
    `<!-- ${SIGNATURE} -->`,
    `## scalesafe: ${outcomeOf(report)}`,
    `**${tally(report)}.** ${settingOf(report).map(inline).join(' · ')}`,
    ...fit([
      ...problems.map(({ title, text }) => `> **${title}.** ${inline(text)}`),
      ...(report.warnings ?? []).map((text) => `> **Warning.** ${inline(text)}`),
      ...attention.map(formatMarkdownResult),
    ]),
    ...(results.length > 0 ? ['### Results', fit(matrix(results)).join('\n')] : []),
    ...(results.some(({ aged }) => aged) ? [`*aged*: ${AGED}`] : []),
    ...(remarks.length > 0 ? ['### Known failures and notes', fit(remarks).join('\n')] : []),
  ];
  return `${blocks.join('\n\n')}\n`;
}

export function formatMarkdownResult(result: Result): string {
  const account = accountOf(result);
  const heading = `### ${labelOf(result)} ${inline(nameOf(result))}`;
  return account ? `${heading}\n\n${fenced(account)}` : heading;
}

function matrix(results: Result[]): string[] {
  const platforms = [...new Set(results.map(({ platform }) => platform))].sort();
  const row = (cells: string[]) => `| ${cells.join(' | ')} |`;
  const cell = (result: Result) =>
    `${ICONS[labelOf(result)]} ${labelOf(result).toLowerCase()}${result.aged ? ', *aged*' : ''}`;
  return [
    row(['Contract', ...platforms.map(inline)]),
    row(['---', ...platforms.map(() => '---')]),
    ...groupBy(results, titleOfResult).map(([title, members]) =>
      row([
        `${inline(title)}${members[0]?.level === 'recommended' ? ' (recommended)' : ''}`,
        ...platforms.map((platform) =>
          members
            .filter((result) => result.platform === platform)
            .map(cell)
            .join(', '),
        ),
      ]),
    ),
  ];
}

function fit(parts: string[]): string[] {
  let bytes = 0;
  const kept = parts.filter((part) => {
    bytes += Buffer.byteLength(part) + 2;
    return bytes <= SECTION_BYTES;
  });
  const cut = parts.length - kept.length;
  return cut > 0 ? [...kept, `\n${cut} more are left out for length. See report.json.`] : kept;
}
