import { type Bool, bool, type Shape, sharedBy } from './shape.ts';
import { mayBeGenerated, misspelling, passes, type TextTest, type Words } from './words.ts';

/** What a comparison gives, and what is wrong with it, if anything is. */
export interface Comparison {
  result: Bool;
  mistake?: string;
}

type Text = Extract<Shape, { kind: 'text' }>;
export type Order = '<' | '<=' | '>' | '>=';

const KINDS: Partial<Record<Shape['kind'], string>> = {
  bool: 'true or false',
  number: 'a number',
  text: 'text',
  list: 'a list',
  null: 'null',
};

export const nameOfKind = (shape: Shape): string | undefined => KINDS[shape.kind];

/** CEL's own checker lets these through wherever one side is a field of `event.before` or `event.after`. */
function mismatch(left: Shape, right: Shape): Comparison | undefined {
  const [one, other] = [nameOfKind(left), nameOfKind(right)];
  if (!one || !other || one === other) return undefined;
  const quoted = [left, right].flatMap((side) => (side.kind === 'text' && side.literals) || []);
  const fix = /^(-?[\d.]+|true|false)$/i.test(`${quoted[0]}`)
    ? ` Write ${quoted[0]?.toLowerCase()}, without quotes.`
    : '';
  return { result: bool(false), mistake: `this compares ${one} with ${other}.${fix}` };
}

export function equal(left: Shape, right: Shape): Comparison {
  if (left.kind === 'text' && right.kind === 'text')
    return right.literals ? testText(left, '==', right) : testText(right, '==', left);
  const why = left.why ?? right.why;
  if (left.kind === 'number' && right.kind === 'number') {
    const isApart = left.max < right.min || right.max < left.min;
    const isFraction = (one: typeof left, other: typeof left) => one.whole && other.min === other.max && other.min % 1;
    if (isApart || isFraction(left, right) || isFraction(right, left)) return { result: bool(false, why) };
    return { result: bool(left.min === left.max && right.min === right.max ? true : undefined, why) };
  }
  if (left.kind === 'bool' && right.kind === 'bool' && left.value !== undefined && right.value !== undefined)
    return { result: bool(left.value === right.value, why) };
  if (left.kind === 'list' && right.kind === 'list')
    return { result: bool(), mistake: equal(left.item, right.item).mistake };
  return mismatch(left, right) ?? { result: bool() };
}

export function ordered(left: Shape, order: Order, right: Shape): Comparison {
  if (left.kind !== 'number' || right.kind !== 'number') return mismatch(left, right) ?? { result: bool() };
  const [low, high] = order.startsWith('<') ? [left, right] : [right, left];
  const holds = (a: number, b: number) => (order.endsWith('=') ? a <= b : a < b);
  const value = holds(low.max, high.min) ? true : holds(low.min, high.max) ? undefined : false;
  return { result: bool(value, left.why ?? right.why) };
}

export function testText(subject: Text, test: TextTest, { literals }: Text): Comparison {
  const { words, literals: own, except } = subject;
  if (!literals) return { result: bool() };
  if (own) return { result: sharedBy(own.flatMap((word) => literals.map((one) => bool(passes(word, test, one))))) };
  if (!words)
    return { result: bool(test === '==' && literals.every((one) => except?.includes(one)) ? false : undefined) };
  return {
    result: sharedBy(literals.map((literal) => outcomeOf(words, test, literal))),
    mistake: literals.map((literal) => misspelling(words, test, literal)).find(Boolean),
  };
}

function outcomeOf(words: Words, test: TextTest, literal: string): Bool {
  const { known, generated, incomplete, whyAbsent } = words;
  if (test !== '==' && test !== 'matches' && literal === '') return bool(true);
  if (incomplete || mayBeGenerated(words, test, literal)) return bool();
  const matching = known.filter((word) => passes(word, test, literal));
  const occurs = (word: string) => !whyAbsent?.(word);
  if (!matching.some(occurs)) return bool(false, matching.map((word) => whyAbsent?.(word))[0]);
  return bool(!generated && matching.filter(occurs).length === known.filter(occurs).length ? true : undefined);
}
