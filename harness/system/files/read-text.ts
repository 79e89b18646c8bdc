import { readFileSync, statSync } from 'node:fs';
import { UsageError } from '../../model/usage-error.ts';

/** Reads a text file in UTF-8 or UTF-16, with or without a byte order mark, and with any line endings. */
export function readText(file: string, maxBytes: number): string {
  return decodeText(readBytes(file, maxBytes), file);
}

export function decodeText(bytes: Buffer, file: string, firstLine = 1): string {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes).replace(/\r\n?/g, '\n');
  } catch {
    const line = firstLine - 1 + (bytes.toString('utf8').split('\uFFFD')[0]?.split('\n').length ?? 1);
    throw new UsageError(`${file}:${line}: this is not UTF-8 or UTF-16 text. Save the file as UTF-8.`);
  }
}

export function readBytes(file: string, maxBytes: number): Buffer {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw new UsageError(`${file}: this is not a file. Name a file.`);
    if (stats.size <= maxBytes) return readFileSync(file);
    throw new UsageError(`${file}: it has ${stats.size} bytes, and the limit is ${maxBytes}. Is it the right file?`);
  } catch (error) {
    if (error instanceof UsageError) throw error;
    const missing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    throw new UsageError(`${file}: ${missing ? 'there is no such file. Check the path.' : (error as Error).message}`);
  }
}

/**
 * Detects the encoding as in YAML 1.2, section 5.2: by a byte order mark, or the zero byte of a first ASCII character.
 */
function encodingOf([first, second]: Buffer): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  return (first === 0xfe && second === 0xff) || first === 0 ? 'utf-16be' : 'utf-8';
}
