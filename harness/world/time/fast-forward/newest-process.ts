import { openSync, readdirSync, readSync, statSync } from 'node:fs';

const buffer = Buffer.alloc(128);
let loadavg: number | 'simulated' | undefined;

/**
 * A text that changes whenever a process is started. The id that the kernel last gave out is cheap to read, but some
 * containers are shown a simulated /proc/loadavg. There the text is the list of processes itself.
 */
export function newestProcess(): string {
  loadavg ??= statSync('/proc/loadavg').dev === statSync('/proc').dev ? openSync('/proc/loadavg', 'r') : 'simulated';
  if (loadavg === 'simulated') return `${readdirSync('/proc')}`;
  const text = buffer.toString('latin1', 0, readSync(loadavg, buffer, 0, buffer.length, 0));
  return text.slice(text.lastIndexOf(' ') + 1, -1);
}

/** Beyond this many, listing all processes is cheaper than asking for each id. */
const MOST_IDS = 40;

/** The ids that were given out between two answers of `newestProcess`, if they are known and few. */
export function idsBetween(earlier: string | undefined, later: string): number[] | undefined {
  const count = Number(later) - Number(earlier);
  if (loadavg === 'simulated' || !(count >= 0 && count <= MOST_IDS)) return undefined;
  return Array.from({ length: count }, (_, index) => Number(earlier) + 1 + index);
}
