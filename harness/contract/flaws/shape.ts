import type { Words } from './words.ts';

/** What is known of a value before any run. `why` explains a value that is fixed by the contract or the platform. */
export type Shape = { why?: string } & (
  | { kind: 'unknown' }
  /** A field or subject that this type of event lacks. That is reported where it is read, and not again. */
  | { kind: 'missing' }
  | { kind: 'null' }
  | { kind: 'bool'; value?: boolean }
  | { kind: 'number'; min: number; max: number; whole?: boolean }
  /** `literals` are the texts that the author wrote. It has one of them, or one of `words`, or else any but `except`. */
  | { kind: 'text'; literals?: string[]; words?: Words; except?: string[] }
  /** `items` is present if they are all known. */
  | { kind: 'list'; item: Shape; items?: Shape[] }
  /** For loops and `in`, a map is the list of its keys. */
  | { kind: 'map'; item: Shape; items?: Shape[]; value: Shape }
  | { kind: 'object'; type: string }
  | { kind: 'event fields'; side: 'before' | 'after' }
);

export type Bool = Extract<Shape, { kind: 'bool' }>;

export const UNKNOWN: Shape = { kind: 'unknown' };
export const MISSING: Shape = { kind: 'missing' };

export const bool = (value?: boolean, why?: string): Bool => ({ kind: 'bool', value, why });
export const range = (min = -Infinity, max = Infinity, whole = true): Shape => ({ kind: 'number', min, max, whole });
export const exactly = (value: number): Shape => range(value, value, Number.isInteger(value));
export const listOfShapes = (items: Shape[]): Shape => ({ kind: 'list', item: eitherOf(items), items });

export const truthOf = (shape: Shape): boolean | undefined => (shape.kind === 'bool' ? shape.value : undefined);
export const not = (shape: Shape): Bool => bool(truthOf(shape) === undefined ? undefined : !truthOf(shape), shape.why);

export function anyOf(shapes: Shape[]): Bool {
  const certain = shapes.find((shape) => truthOf(shape) === true);
  if (certain) return bool(true, certain.why);
  return shapes.every((shape) => truthOf(shape) === false) ? bool(false, shapes.find(({ why }) => why)?.why) : bool();
}

export const allOf = (shapes: Shape[]): Bool => not(anyOf(shapes.map(not)));

/** The outcome that all of these cases share, if they share one. */
export function sharedBy(cases: Shape[]): Bool {
  const outcomes = new Set(cases.map(truthOf));
  return outcomes.size === 1 ? bool([...outcomes][0], cases.find(({ why }) => why)?.why) : bool();
}

/** A shape that covers each of these. */
export function eitherOf(shapes: Shape[]): Shape {
  const [first = UNKNOWN] = shapes;
  if (shapes.length <= 1) return first;
  if (shapes.every((shape) => shape.kind === 'bool')) return sharedBy(shapes);
  if (shapes.every((shape) => shape.kind === 'number')) {
    const bounds = shapes.flatMap(({ min, max }) => [min, max]);
    return range(Math.min(...bounds), Math.max(...bounds), false);
  }
  if (shapes.every((shape) => shape.kind === 'list'))
    return { kind: 'list', item: eitherOf(shapes.flatMap(({ item, items }) => (items?.length === 0 ? [] : item))) };
  if (shapes.every((shape) => shape.kind === 'text')) {
    if (shapes.every(({ literals }) => literals))
      return { kind: 'text', literals: shapes.flatMap(({ literals }) => literals ?? []) };
    return new Set(shapes.map(({ words }) => words)).size === 1 && shapes[0]?.words ? first : { kind: 'text' };
  }
  const types = new Set(shapes.map((shape) => (shape.kind === 'object' ? shape.type : '')));
  return first.kind === 'object' && types.size === 1 ? first : UNKNOWN;
}

export function shapeOfLiteral(value: unknown): Shape {
  if (typeof value === 'boolean') return bool(value);
  if (typeof value === 'string') return { kind: 'text', literals: [value] };
  if (typeof value === 'number' || typeof value === 'bigint') return exactly(Number(value));
  if (Array.isArray(value)) return listOfShapes(value.map(shapeOfLiteral));
  return value === null ? { kind: 'null' } : UNKNOWN;
}
