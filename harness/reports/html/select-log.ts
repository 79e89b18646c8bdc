import { counted } from './counted.ts';
import { HARNESS, type LogLine, linesBefore, type Moment, severityOf } from './log-line.ts';

const MOST_LINE_CHARS = 2000;
/** How many lines are kept on each side of a line that matters. */
const CONTEXT = { start: 50, end: 200, fatal: 50, violation: 500, error: 2, change: 10 };

interface Wanted {
  /** The log's path, for the reader who needs what was left out. */
  path: string;
  most: number;
  violation?: Moment;
  /** When the controller changed the fleet. */
  changes: Moment[];
}

/**
 * Chooses the lines that a page can hold. The start and the end always stay, since the end is where a controller says
 * why it stopped. Each stretch that is dropped leaves a line that says so.
 */
export function selectLog(all: LogLine[], { path, most, violation, changes }: Wanted) {
  const kept = new Set<number>();
  const keep = (middles: number[], context: number, limit = most) => {
    for (const middle of middles) {
      const last = Math.min(all.length - 1, middle + context);
      for (let index = Math.max(0, middle - context); index <= last && kept.size < limit; index++) kept.add(index);
    }
  };
  const severe = (wanted: string) => all.flatMap((line, index) => (severityOf(line) === wanted ? index : []));
  const focus = violation ? linesBefore(all, violation) : all.length - 1;

  keep([all.length - 1], CONTEXT.end);
  keep([0], CONTEXT.start);
  keep([focus], CONTEXT.violation);
  // Each of these may use only a share of the room, so that a flood of one kind does not push out the next.
  keep(severe('fatal'), CONTEXT.fatal, most * 0.4);
  keep(severe('error'), CONTEXT.error, most * 0.6);
  keep(
    changes.map((change) => linesBefore(all, change)),
    CONTEXT.change,
    most * 0.9,
  );
  for (let away = 0; away < all.length && kept.size < most; away++) keep([focus - away, focus + away], 0);

  const lines: LogLine[] = [];
  let previous = -1;
  for (const index of [...kept].sort((a, b) => a - b)) {
    const [time, role, text, afterEvent] = all[index] as LogLine;
    const skipped = index - previous - 1;
    if (skipped > 0) lines.push([time, HARNESS, `[${counted(skipped, 'line')} left out; see ${path}]`, afterEvent]);
    const shown = text.length > MOST_LINE_CHARS ? `${text.slice(0, MOST_LINE_CHARS)} [cut; see ${path}]` : text;
    lines.push([time, role, shown, afterEvent]);
    previous = index;
  }
  const dropped = all.length - kept.size;
  return { lines, leftOut: dropped > 0 ? [`${counted(dropped, 'line')} of ${path}, marked in the log.`] : [] };
}
