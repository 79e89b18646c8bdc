import { appendFile } from 'node:fs/promises';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { accountOf, nameOf, printable, problemsOf } from './findings.ts';
import { formatMarkdown } from './markdown.ts';
import { breaksBuild, type Result, type RunReport } from './run-report.ts';
import { labelOf } from './text.ts';

/** GitHub shows this many annotations of each level for a step, and drops the rest without a word. */
const SHOWN = 10;

interface Annotation {
  title: string;
  text: string;
  file?: string;
  line?: number;
}

/**
 * On GitHub Actions, annotates the job and adds to its summary. Anywhere else it does nothing.
 * The runner reads commands from both streams, so with `json` they go to standard error.
 */
export async function reportToGitHub(report: RunReport, format: 'text' | 'json'): Promise<void> {
  const { GITHUB_ACTIONS, GITHUB_STEP_SUMMARY, GITHUB_WORKSPACE = '.' } = process.env;
  if (GITHUB_ACTIONS !== 'true') return;
  const annotate = (result: Result): Annotation => ({
    title: `${labelOf(result)} ${nameOf(result)}`,
    text: accountOf(result),
    ...placeOf(result, GITHUB_WORKSPACE),
  });
  const lines = [
    ...commands('error', [...problemsOf(report), ...report.results.filter(breaksBuild).map(annotate)]),
    ...commands(
      'warning',
      (report.warnings ?? []).map((text) => ({ title: 'scalesafe', text })),
    ),
    ...commands('notice', report.results.filter(({ known }) => known !== undefined).map(annotate)),
  ];
  (format === 'json' ? process.stderr : process.stdout).write(lines.join(''));
  if (!GITHUB_STEP_SUMMARY) return;
  // A failure to write the job summary must not change the command's result.
  await appendFile(GITHUB_STEP_SUMMARY, `\n${formatMarkdown(report)}`).catch((error: Error) =>
    process.stderr.write(`Cannot write the job summary: ${error.message}\n`),
  );
}

/** GitHub knows a file by its path in the repository. */
function placeOf({ source }: Result, workspace: string): Pick<Annotation, 'file' | 'line'> {
  if (!source) return {};
  const parts = relative(workspace, resolve(source.file)).split(sep);
  const file = parts.join('/');
  return parts[0] === '..' || isAbsolute(file) ? {} : { file, line: source.line };
}

function commands(level: 'error' | 'warning' | 'notice', annotations: Annotation[]): string[] {
  const rest = annotations.length > SHOWN ? annotations.slice(SHOWN - 1) : [];
  const more: Annotation = { title: `${rest.length} more`, text: rest.map(({ title }) => title).join('\n') };
  const shown = rest.length > 0 ? [...annotations.slice(0, SHOWN - 1), more] : annotations;
  return shown.map(({ title, text, file, line }) => {
    const properties = Object.entries({ title, file, line }).flatMap(([key, value]) =>
      value === undefined ? [] : `${key}=${encode(`${value}`, /[%\n:,]/g)}`,
    );
    return `::${level} ${properties.join(',')}::${encode(text, /[%\n]/g)}\n`;
  });
}

const encode = (text: string, special: RegExp) => printable(text).replace(special, encodeURIComponent);
