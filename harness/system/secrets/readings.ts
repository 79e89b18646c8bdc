/** A stretch of a text, from its first character to just after its last. */
export type Span = [start: number, end: number];

/** What a text says once some layers of escaping have been undone. */
export interface Reading {
  text: string;
  /** Where these spans of the reading stand in the original text. */
  locate(spans: Span[]): Span[];
}

type Escaping = [pattern: RegExp, meaning: (sequence: string) => string];

/** Enough for a URL inside JSON inside a quoted log field. */
const MOST_LAYERS = 3;

/** The escapes of one letter in JSON, Go, Python and YAML. */
const LETTERS: Record<string, string> = {
  ...{ 0: '\0', a: '\x07', b: '\b', e: '\x1b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' },
  ...{ N: '\x85', _: '\xa0', L: '\u2028', P: '\u2029', '\n': '' },
};
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

/** A pattern for one character whose UTF-8 bytes are written in hex, each after this prefix. */
function hexCharacter(prefix: string): string {
  const [digit, next] = ['[\\da-fA-F]', `(?:${prefix}[89abAB][\\da-fA-F])`];
  return `${prefix}(?:[cdCD]${digit}${next}|[eE]${digit}${next}{2}|[fF][0-4]${next}{3}|${digit}{2})`;
}

function fromHex(sequence: string): string {
  const bytes = Buffer.from(sequence.replace(/%|\\x/g, ''), 'hex');
  // Python and YAML write a character below 256 as a single byte.
  return bytes.toString(bytes.length === 1 ? 'latin1' : 'utf8');
}

const fromCode = (code: number) => (code <= 0x10ffff ? String.fromCodePoint(code) : '');

function fromBackslash(sequence: string): string {
  const letter = sequence.charAt(1);
  if (sequence.length === 2) return LETTERS[letter] ?? letter;
  return letter === 'x' ? fromHex(sequence) : fromCode(Number.parseInt(sequence.slice(2), 16));
}

function fromEntity(sequence: string): string {
  const name = sequence.slice(1, -1);
  return ENTITIES[name] ?? fromCode(Number(name.replace('#', '0')));
}

const ESCAPINGS: Escaping[] = [
  [new RegExp(`${hexCharacter('\\\\x')}|\\\\(?:u[\\da-fA-F]{4}|U[\\da-fA-F]{8}|[^])`, 'g'), fromBackslash],
  [new RegExp(hexCharacter('%'), 'g'), fromHex],
  // A form differs from a URL in that a plus sign stands for a space.
  [new RegExp(`${hexCharacter('%')}|\\+`, 'g'), (sequence) => (sequence === '+' ? ' ' : fromHex(sequence))],
  [/&(?:amp|lt|gt|quot|apos|#\d{1,7}|#[xX][\da-fA-F]{1,6});/g, fromEntity],
  // An apostrophe between single quotes, as a shell and as YAML write it.
  [/'\\''|'"'"'|''/g, () => "'"],
];

/**
 * The text itself, and what it says under each combination of escapings. Undoing escapes finds more than a list of
 * spellings would, because every language chooses for itself which characters to escape, and in which letter case.
 */
export function readingsOf(text: string): Reading[] {
  let layer: Reading[] = [{ text, locate: (spans) => spans }];
  if (!/[\\%+&']/.test(text)) return layer;
  const readings = [...layer];
  for (let depth = 0; depth < MOST_LAYERS && layer.length > 0; depth++) {
    const known = readings.length;
    for (const next of layer.flatMap((reading) => ESCAPINGS.map((escaping) => undo(reading, escaping)))) {
      if (!readings.some((reading) => reading.text === next.text)) readings.push(next);
    }
    layer = readings.slice(known);
  }
  return readings;
}

function undo(outer: Reading, [pattern, meaning]: Escaping): Reading {
  const text = outer.text.replace(pattern, meaning);

  // Positions are worked out only when a secret has been found, which is rare.
  function locate(spans: Span[]): Span[] {
    if (spans.length === 0) return spans;
    const [starts, ends] = [new Uint32Array(text.length), new Uint32Array(text.length)];
    let [from, to] = [0, 0];
    const advance = (read: number, written: number) => {
      for (const end = to + written; to < end; to++) {
        starts[to] = from;
        ends[to] = from + read;
      }
      from += read;
    };
    for (const { index, 0: sequence } of outer.text.matchAll(pattern)) {
      while (from < index) advance(1, 1);
      advance(sequence.length, meaning(sequence).length);
    }
    while (from < outer.text.length) advance(1, 1);
    return outer.locate(spans.map(([start, end]) => [starts[start] as number, ends[end - 1] as number]));
  }

  return { text, locate };
}
