import { readFileSync, realpathSync, statSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import type { Journal } from '../../judge/journal.ts';
import { digestOf } from '../../judge/journal-text.ts';
import { LIMITS } from '../../model/limits.ts';
import { HARNESS, type LogLine } from './log-line.ts';

/** Reads only below `folder`. A report given to `merge` is untrusted, and must not pull other files into the page. */
function readInside(folder: string, path: string): Buffer {
  try {
    const [root, file] = [realpathSync.native(folder), realpathSync.native(resolve(folder, path))];
    if (!file.startsWith(root.endsWith(sep) ? root : root + sep)) throw new Error('it lies outside the folder');
    const stats = statSync(file);
    if (!stats.isFile() || stats.size > LIMITS.journalBytes) throw new Error('it is too large, or not a file');
    return readFileSync(file);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new Error(`${path} cannot be read (${code ?? message}).`);
  }
}

/** The digest shows that these are the bytes that were judged, so the slow check of every line is not needed. */
export function readJournal(folder: string, path: string, digest: string | undefined): Journal {
  const bytes = readInside(folder, path);
  if (digestOf(bytes) !== digest) throw new Error(`${path} is not the journal of this result: its digest differs.`);
  const [header, ...events] = bytes
    .toString()
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  return { header, events };
}

/** Reads what `writeEvidence` wrote. Its `after event` lines are not returned: they give the other lines their order. */
export function readLog(folder: string, path: string): LogLine[] {
  const log: LogLine[] = [];
  let afterEvent: number | undefined;
  for (const line of readInside(folder, path).toString().split('\n')) {
    const [, seconds, role = '', text = line] = /^\+(\d+\.\d{3})s (\S+) (.*)$/s.exec(line) ?? [];
    const [, seq] = (role === HARNESS && /^after event (\d+)$/.exec(text)) || [];
    // A line without a timestamp continues the line before it, and takes that line's time.
    const time = seconds ? Math.round(Number(seconds) * 1000) : (log.at(-1)?.[0] ?? 0);
    if (seq) afterEvent = Number(seq);
    else if (line) log.push([time, role, text, afterEvent]);
  }
  return log;
}
