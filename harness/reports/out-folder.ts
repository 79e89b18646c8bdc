import { constants } from 'node:fs';
import { access, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { processName } from '../model/process-name.ts';
import { UsageError } from '../model/usage-error.ts';
import type { LogLine } from '../runner/controller-log.ts';
import { writeWhole } from '../system/files/write-whole.ts';
import { backUpForeign, isOwnReport } from './back-up-foreign.ts';
import { type Problem, problemsOf } from './findings.ts';
import { formatHtml } from './html/format-html.ts';
import { HARNESS } from './html/log-line.ts';
import { formatJunit } from './junit.ts';
import { formatMarkdown } from './markdown.ts';
import type { RunReport } from './run-report.ts';

// The folder may be the user's own: files are added or replaced by name, and nothing is ever removed.

export async function prepareOut(folder: string): Promise<void> {
  try {
    await mkdir(folder, { recursive: true });
    await access(folder, constants.W_OK);
  } catch (error) {
    throw new UsageError(
      `--out: cannot write to ${folder} (${(error as NodeJS.ErrnoException).code}). Name a folder that you can write to.`,
    );
  }
}

/** Returns the paths of the two files, relative to the folder. */
export async function writeEvidence(folder: string, stem: string, journalText: string, lines: LogLine[]) {
  const paths = { journal: `runs/${stem}.jsonl`, log: `runs/${stem}.log` };
  await writeWhole(join(folder, paths.journal), journalText);
  await writeWhole(join(folder, paths.log), formatLog(lines));
  return paths;
}

/** Many lines and events can share a timestamp, so the log also says where its lines fall among the journal's events. */
function formatLog(lines: LogLine[]): string {
  const rows = lines.map(({ time, text, afterEvent, ...who }, index) => {
    const stamp = `+${(time / 1000).toFixed(3)}s`;
    const moved = afterEvent !== undefined && afterEvent !== lines[index - 1]?.afterEvent;
    return `${moved ? `${stamp} ${HARNESS} after event ${afterEvent}\n` : ''}${stamp} ${processName(who)} ${text}\n`;
  });
  return rows.join('');
}

export function writeJsonReport(folder: string, report: RunReport): Promise<void> {
  return writeWhole(join(folder, 'report.json'), formatJson(report));
}

const formatJson = (report: RunReport) => `${JSON.stringify(report, null, 2)}\n`;

const UNFINISHED: Problem = {
  kind: 'unfinished',
  title: 'Unfinished',
  text: 'This run is still going on, or was cut short. report.json holds the results that it has so far.',
};

/**
 * Replaces an earlier run's reports at the start, so that they cannot be mistaken for this run's if the harness is
 * killed.
 */
export function beginReports(folder: string, report: RunReport): Promise<void> {
  return writeReports(folder, report, [UNFINISHED]);
}

const NOT_STARTED: Problem = {
  kind: 'unfinished',
  title: 'Not started',
  text: 'The last command that was given this folder has not reached its first run. If it has ended, its output says why.',
};

/**
 * Replaces those reports of an earlier run that are in the folder, before a command has read its input. If it then
 * stops early, nothing green is left to be taken for its result. It adds no file, and leaves those in `keep` alone.
 */
export async function withdrawReports(folder: string, keep: readonly string[] = []): Promise<void> {
  const report: RunReport = {
    apiVersion: 'scalesafe/v1',
    kind: 'RunReport',
    seed: 0,
    cluster: 'no',
    results: [],
    notRun: 1,
  };
  for (const [name, format] of formatsOf(folder, report, [NOT_STARTED])) {
    if (keep.includes(name) || !(await isOwnReport(join(folder, name)))) continue;
    await prepareOut(folder);
    await writeWhole(join(folder, name), await format());
  }
}

/** The folder must already hold the journals and logs that the report names. */
export async function writeReports(folder: string, report: RunReport, problems = problemsOf(report)): Promise<void> {
  for (const [name, format] of formatsOf(folder, report, problems)) {
    await backUpForeign(join(folder, name));
    await writeWhole(join(folder, name), await format());
  }
}

const formatsOf = (folder: string, report: RunReport, problems: Problem[]) =>
  Object.entries({
    'report.json': () => formatJson(report),
    'junit.xml': () => formatJunit(report, problems),
    'summary.md': () => formatMarkdown(report, problems),
    'report.html': () => formatHtml(folder, report, problems),
  });
