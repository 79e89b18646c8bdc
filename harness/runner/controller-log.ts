import type { Role } from '../model/event.ts';
import { LIMITS } from '../model/limits.ts';
import { processName } from '../model/process-name.ts';
import { MAX_LINE_LENGTH } from '../system/processes/read-lines.ts';
import type { Scrubber } from '../system/secrets/scrubber.ts';

export interface LogLine {
  /** On the scale of the journal's times. */
  time: number;
  /** How many events the journal held when the line arrived. Many lines and events can share one time. */
  afterEvent?: number;
  role: Role;
  replica?: number;
  text: string;
}

export interface ControllerLog {
  add(line: LogLine): void;
  lines(): LogLine[];
  tail(process: string): string[];
}

const TAIL_LINES = 15;
/** What a line costs beside its text, so that a flood of empty ones is bounded too. */
const LINE_BYTES = 64;

/**
 * Of a log that outgrows its limit, the start and the end are kept. Secrets are removed when the log is read, because
 * one may run over several lines.
 */
export function createControllerLog(scrubber: Scrubber): ControllerLog {
  const head: LogLine[] = [];
  let older: LogLine[] = [];
  let recent = head;
  let bytes = 0;
  let dropped = 0;

  function kept(): LogLine[] {
    if (recent === head) return head;
    const gap = dropped > 0 && older[0] ? [{ ...older[0], text: `[${dropped} lines left out]` }] : [];
    return [...head, ...gap, ...older, ...recent];
  }

  function scrubbed(lines: LogLine[]): LogLine[] {
    const texts = scrubber.lines(
      lines.map(({ text }) => text),
      MAX_LINE_LENGTH,
    );
    return lines.map((line, index) => ({
      ...line,
      text: `${texts[index]}${line.text.length > MAX_LINE_LENGTH ? '…' : ''}`,
    }));
  }

  return {
    add(line) {
      bytes += line.text.length + LINE_BYTES;
      if (bytes > LIMITS.logBytes / 3) {
        dropped += older.length;
        older = recent === head ? [] : recent;
        recent = [];
        bytes = 0;
      }
      recent.push(line);
    },
    lines: () => scrubbed(kept()),
    tail: (process) =>
      scrubbed(kept().filter((line) => processName(line) === process))
        .slice(-TAIL_LINES)
        .map(({ text }) => text),
  };
}
