import { readingsOf, type Span } from './readings.ts';
import { spellingsOf } from './spellings.ts';

/** So many characters of a longer secret are found even without the rest, which a program may have cut off. */
const PIECE = 16;
/** From this length on, a spelling is found whatever its letter case and white space. */
const DISTINCTIVE = 8;

/** Returns the function that finds every trace of these secrets in a text. Its spans may overlap. */
export function createFinder(secrets: readonly string[]): (text: string) => Span[] {
  const exact = new Set<string>();
  const pieces = new Set<string>();
  for (const spelling of secrets.flatMap(spellingsOf)) {
    const dense = spelling.replace(/[ \t-\r]+/g, '');
    if (dense.length < DISTINCTIVE) exact.add(spelling);
    else for (let at = 0; at === 0 || at + PIECE <= dense.length; at++) pieces.add(fold(dense.slice(at, at + PIECE)));
  }
  const lengths = new Set([...pieces].map(({ length }) => length));
  const beginnings = new Set(
    [...pieces].map((piece) =>
      piece
        .slice(0, DISTINCTIVE)
        .split('')
        .reduce((hash, unit) => roll(hash, unit.charCodeAt(0)), 0),
    ),
  );
  const mayBegin = new Uint8Array(1 << 16);
  for (const hash of beginnings) mayBegin[slotOf(hash)] = 1;

  function findExact(text: string): Span[] {
    const spans: Span[] = [];
    for (const spelling of exact) {
      for (let at = text.indexOf(spelling); at >= 0; at = text.indexOf(spelling, at + 1))
        spans.push([at, at + spelling.length]);
    }
    return spans;
  }

  /** One pass with a rolling hash, whose cost does not grow with the number or the size of the secrets. */
  function findPieces(text: string): Span[] {
    const spans: Span[] = [];
    // The positions of the last characters that went into the hash.
    const recent = new Array<number>(DISTINCTIVE).fill(0);
    for (let at = 0, count = 0, hash = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (isWhiteSpace(code)) continue;
      hash = roll(hash, code);
      recent[count++ % DISTINCTIVE] = at;
      if (count < DISTINCTIVE || !mayBegin[slotOf(hash)] || !beginnings.has(hash)) continue;
      const start = recent[count % DISTINCTIVE] as number;
      const end = endOfPiece(text, start);
      if (end > start) spans.push([start, end]);
    }
    return spans;
  }

  /** The end of the longest piece that begins here, or `start` if none does. */
  function endOfPiece(text: string, start: number): number {
    let [end, candidate] = [start, ''];
    for (let at = start; at < text.length && candidate.length < PIECE; at++) {
      if (isWhiteSpace(text.charCodeAt(at))) continue;
      candidate += text[at];
      if (lengths.has(candidate.length) && pieces.has(fold(candidate))) end = at + 1;
    }
    return end;
  }

  return (text) =>
    readingsOf(text).flatMap((reading) => reading.locate([...findExact(reading.text), ...findPieces(reading.text)]));
}

/** White space is passed over, because YAML folds a long value over several lines, and Base64 wraps it. */
const isWhiteSpace = (code: number) => code === 32 || (code >= 9 && code <= 13);
const fold = (text: string) => text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
/** Each character is shifted out of the hash after `DISTINCTIVE` steps. Its five low bits are the same in both cases. */
const roll = (hash: number, code: number) => (hash << (32 / DISTINCTIVE)) ^ (code & 31);
const slotOf = (hash: number) => Math.imul(hash, 0x9e3779b1) >>> 16;
