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
  return text.slice(text.lastIndexOf(' '));
}
