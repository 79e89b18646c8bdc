import { existsSync } from 'node:fs';
import { basename, join, parse } from 'node:path';
import { writeWhole } from '../../system/files/write-whole.ts';
import { accountOf, attachmentOf } from './account.ts';
import { bugReportOf, type ReportOptions } from './bug-report.ts';
import type { Reproduction } from './reproduce.ts';

/** `bug.md` for `bug.yaml`, or `bug.2.md` and so on if that exists. */
function freeNameBeside(file: string): string {
  const { dir, name } = parse(file);
  const numbered = (copy: number) => join(dir, copy > 1 ? `${name}.${copy}.md` : `${name}.md`);
  let copy = 1;
  while (existsSync(numbered(copy))) copy++;
  return numbered(copy);
}

/** Writes the scenario to `file` and a bug report beside it, and gives the path of the report. */
export async function saveReproduction(reproduction: Reproduction, options: ReportOptions): Promise<string> {
  const { incident, report } = reproduction;
  const file = basename(options.file);
  await writeWhole(options.file, attachmentOf(incident, accountOf(incident, report), file));
  const path = freeNameBeside(options.file);
  await writeWhole(path, bugReportOf(reproduction, { ...options, file }));
  return path;
}
