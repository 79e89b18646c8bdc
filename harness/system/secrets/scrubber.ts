import { remembering } from '../../../fakes/remembering.ts';
import { createFinder } from './finder.ts';
import type { Span } from './readings.ts';

const MARK = '[secret]';

/** How far beyond a cut the text must be known, to tell whether the cut goes through a secret. */
export const LOOK_AHEAD = 1024;

/** Replaces secrets by `[secret]`. Everything that scalesafe shows or stores of a controller passes through one. */
export interface Scrubber {
  readonly secrets: readonly string[];
  /** Adds a secret that is known only once a run has begun. */
  add(secret: string): void;
  /** The text without its secrets, cut to `limit` characters. No start of a secret is left at the cut. */
  text(text: string, limit?: number): string;
  /** The same for the lines of a log, where one secret may run over several. */
  lines(lines: readonly string[], limit?: number): string[];
  /** The same for every string value in some JSON data. */
  data<T>(data: T): T;
}

/** Making a finder takes longer than a short run spends using it, and most runs have the secrets of an earlier one. */
const finderFor = remembering((secrets) => createFinder(JSON.parse(secrets)), 20);

export function createScrubber(initial: readonly string[]): Scrubber {
  const secrets = [...new Set(initial)];
  let find: ReturnType<typeof createFinder> | undefined;

  /** All secrets are found before any is replaced, so that one cannot break up another that contains or overlaps it. */
  function spansIn(text: string): Span[] {
    if (secrets.length === 0) return [];
    find ??= finderFor(JSON.stringify(secrets));
    const found = find(text);
    if (found.length === 0) return found;
    // A mark from an earlier pass counts as a span, so that a secret such as `e` does not nest one mark in another.
    for (let at = text.indexOf(MARK); at >= 0; at = text.indexOf(MARK, at + 1)) found.push([at, at + MARK.length]);
    return merged(found);
  }

  function lines(whole: readonly string[], limit = Number.POSITIVE_INFINITY): string[] {
    const heads = whole.map((line) => line.slice(0, limit + LOOK_AHEAD));
    const text = heads.join('\n');
    const spans = spansIn(text);
    let [next, lineStart] = [0, 0];
    return heads.map(({ length }) => {
      const end = lineStart + Math.min(length, limit);
      let [at, result] = [lineStart, ''];
      while ((spans[next]?.[1] ?? Number.POSITIVE_INFINITY) <= at) next++;
      for (let index = next, span = spans[index]; span && span[0] < end && at < end; span = spans[++index]) {
        result += text.slice(at, span[0]) + MARK;
        at = span[1];
      }
      lineStart += length + 1;
      return (result + text.slice(at, end)).slice(0, limit);
    });
  }

  const text = (whole: string, limit?: number) =>
    secrets.length === 0 ? whole.slice(0, limit) : (lines([whole], limit)[0] as string);

  return {
    secrets,
    add(secret) {
      secrets.push(secret);
      find = undefined;
    },
    text,
    lines,
    data: (data) =>
      data && JSON.parse(JSON.stringify(data, (_key, value) => (typeof value === 'string' ? text(value) : value))),
  };
}

function merged(spans: Span[]): Span[] {
  const result: Span[] = [];
  for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
    const last = result.at(-1);
    if (last && start < last[1]) last[1] = Math.max(last[1], end);
    else result.push([start, end]);
  }
  return result;
}
