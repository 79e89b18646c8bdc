import { createReadStream } from 'node:fs';
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { LIMITS } from '../../../model/limits.ts';
import { UsageError } from '../../../model/usage-error.ts';
import { decodeText } from '../../../system/files/read-text.ts';

/** A part of a file that can be parsed without the rest. */
export interface Piece {
  text: string;
  firstLine: number;
}

const CHUNK_BYTES = 1024 * 1024;
/** The start of JSON, or of a line as `aws logs tail`, CloudWatch's export to S3 or `--output text` prints it. */
export const JSON_START = /^\s*(\[\s*)*(\{\s*["}]|\]|"\{)/;
export const STAMPED_LINE = /^(\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-][\d:]+)? |EVENTS\t)/;
/** No value of JSON has a closing brace followed by anything but a comma or a bracket, so here a new value begins. */
const UP_TO_LAST_VALUE = /^[\s\S]*\}\r?\n(?=[{\d])/;

/**
 * Reads a file, gzipped or not. A day's audit log has gigabytes, so a log with a record on each line comes in pieces.
 * Any other file is one piece.
 */
export async function* readPieces(file: string): AsyncGenerator<Piece> {
  let [held, heldBytes, firstLine] = [[] as Buffer[], 0, 1];
  let isLog: boolean | undefined;
  function pieceUpTo(last: Buffer): Piece {
    const piece = { text: decodeText(Buffer.concat([...held, last]), file, firstLine), firstLine };
    for (let at = piece.text.indexOf('\n'); at >= 0; at = piece.text.indexOf('\n', at + 1)) firstLine++;
    [held, heldBytes] = [[], 0];
    return piece;
  }
  for await (const chunk of bytesOf(file)) {
    isLog ??= [JSON_START, STAMPED_LINE].some((start) => start.test(chunk.toString('utf8', 0, 1000).trimStart()));
    const cut = isLog ? (UP_TO_LAST_VALUE.exec(chunk.toString('latin1'))?.[0].length ?? 0) : 0;
    if (cut > 0) yield pieceUpTo(chunk.subarray(0, cut));
    held.push(chunk.subarray(cut));
    heldBytes += chunk.length - cut;
    if (heldBytes > LIMITS.importBytes)
      throw new UsageError(
        `${file}:${firstLine}: the document that starts here has more than ${LIMITS.importBytes} bytes. Export fewer hours, or JSON lines, which may be longer.`,
      );
  }
  yield pieceUpTo(Buffer.alloc(0));
}

async function* bytesOf(file: string): AsyncGenerator<Buffer> {
  const source = createReadStream(file, { highWaterMark: CHUNK_BYTES });
  try {
    const chunks: AsyncIterableIterator<Buffer> = source[Symbol.asyncIterator]();
    const { value: first, done } = await chunks.next();
    if (done) return;
    const all = (async function* () {
      yield first;
      yield* chunks;
    })();
    const isZipped = first[0] === 0x1f && first[1] === 0x8b;
    // An error of the pipeline also ends the iteration of its last stream, and is reported from there.
    yield* isZipped ? pipeline(Readable.from(all), createGunzip({ chunkSize: CHUNK_BYTES }), () => {}) : all;
  } catch (error) {
    throw new UsageError(`${file}: ${causeOf(error as NodeJS.ErrnoException)}`);
  } finally {
    source.destroy();
  }
}

function causeOf({ code, message }: NodeJS.ErrnoException): string {
  if (code === 'ENOENT') return 'there is no such file. Check the path.';
  if (code === 'EISDIR') return 'this is a folder. Name the files in it.';
  return code?.startsWith('Z_') ? `this gzip file is damaged (${message}). Download it again.` : message;
}
