import type { Readable } from 'node:stream';

const MAX_LINE_LENGTH = 8192;

/**
 * Reads a stream line by line. Unlike `node:readline` it uses bounded memory, by dropping the rest of a very long line.
 */
export function readLines(stream: Readable, onLine: (line: string) => void): void {
  let pending = '';
  const flush = () => {
    const line = pending.length > MAX_LINE_LENGTH ? `${pending.slice(0, MAX_LINE_LENGTH)}…` : pending;
    pending = '';
    onLine(line.replace(/\r$/, ''));
  };
  stream.setEncoding('utf8');
  stream.on('data', (chunk: string) => {
    for (const [index, part] of chunk.split('\n').entries()) {
      if (index > 0) flush();
      if (pending.length <= MAX_LINE_LENGTH) pending += part;
    }
  });
  stream.on('end', () => {
    if (pending !== '') flush();
  });
}
