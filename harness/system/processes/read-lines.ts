import type { Readable } from 'node:stream';

export const MAX_LINE_LENGTH = 8192;

/**
 * Reads a stream line by line. Unlike `node:readline` it uses bounded memory, by dropping the rest of a very long line.
 */
export function readLines(stream: Readable, onLine: (line: string) => void, maxLength = MAX_LINE_LENGTH): void {
  let pending = '';
  const flush = () => {
    const line = pending.length > maxLength ? `${pending.slice(0, maxLength)}…` : pending;
    pending = '';
    onLine(line.replace(/\r$/, ''));
  };
  stream.setEncoding('utf8');
  stream.on('data', (chunk: string) => {
    for (const [index, part] of chunk.split('\n').entries()) {
      if (index > 0) flush();
      if (pending.length <= maxLength) pending += part;
    }
  });
  stream.on('end', () => {
    if (pending !== '') flush();
  });
}
