import type { Event } from '../../model/event.ts';
import { lastUpTo } from './last-up-to.ts';

/** `afterEvent` is the `seq` of the last event before the line. Logs written by 0.1.0 do not record it. */
export type LogLine = [time: number, role: string, text: string, afterEvent?: number | null];

export type Moment = Pick<Event, 'seq' | 'time'>;

/** Stands in place of a role on the lines that scalesafe itself puts into a log. */
export const HARNESS = 'scalesafe';

export const isOrdered = (lines: LogLine[]): boolean => typeof lines[0]?.[3] === 'number';

/**
 * How many lines are known to have come before the event. Timestamps alone cannot tell: on a simulated clock a whole
 * loop of the controller, with all its requests and log lines, happens in one instant.
 */
export function linesBefore(lines: LogLine[], { seq, time }: Moment): number {
  if (isOrdered(lines)) return lastUpTo(lines, (line) => line[3] ?? 0, seq - 1) + 1;
  return lastUpTo(lines, ([at]) => at, Math.round(time) - 1) + 1;
}

// These cover klog (`F0102 15:04:05`), Go's runtime, logfmt, JSON logs, and the level as a word of its own.
const FATAL = /^F\d{4} |^Traceback |\b(fatal|panic|FATAL|PANIC|Fatal|CRITICAL)\b/;
const ERROR = /^E\d{4} |\bERROR\b|\blevel"?[=:] ?"?error\b|^\w*[Ee]rror\b/;

export function severityOf([, , text]: LogLine): 'fatal' | 'error' | undefined {
  return FATAL.test(text) ? 'fatal' : ERROR.test(text) ? 'error' : undefined;
}
