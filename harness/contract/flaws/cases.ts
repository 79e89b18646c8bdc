import { type ASTNode, serialize } from '@marcbachmann/cel-js';
import { nodesOf } from '../expression.ts';
import { bool, exactly, range, type Shape } from './shape.ts';

const MOST_CASES = 128;

/** What some parts of an expression, each given by its text, are taken to be. */
export type Assumptions = ReadonlyMap<string, Shape>;

/**
 * Splits the values that an expression reads more than once into cases that together cover every run. An expression
 * such as `phase != 'Failed' || phase != 'Unknown'` is true in each case, though neither of its halves always is.
 */
export function casesOf(root: ASTNode, shapeOf: (node: ASTNode) => Shape): Assumptions[] {
  const nodes = nodesOf(root);
  const literals = nodes.flatMap((node) => (node.op === 'value' ? [node.args] : []));
  const seen = new Set<string>();
  const repeated = new Map<string, ASTNode>();
  for (const node of nodes.filter(({ op }) => op !== 'value')) {
    const text = serialize(node);
    if (seen.has(text)) repeated.set(text, node);
    seen.add(text);
  }
  let cases: Assumptions[] = [new Map()];
  for (const [text, node] of repeated) {
    const values = valuesOf(shapeOf(node), literals);
    if (values.length < 2 || cases.length * values.length > MOST_CASES) continue;
    cases = cases.flatMap((assumed) => values.map((value) => new Map([...assumed, [text, value]])));
  }
  return cases;
}

function valuesOf(shape: Shape, literals: unknown[]): Shape[] {
  if (shape.kind === 'bool') return shape.value === undefined ? [bool(true), bool(false)] : [];
  if (shape.kind === 'text' && !shape.literals) {
    const { words } = shape;
    if (words?.fixed) {
      const occurring = words.known.filter((word) => !words.whyAbsent?.(word));
      return occurring.map((word) => ({ kind: 'text', literals: [word] }));
    }
    const mentioned = [...new Set(literals.filter((literal) => typeof literal === 'string'))];
    return [
      ...mentioned.map((word): Shape => ({ kind: 'text', literals: [word] })),
      { kind: 'text', except: mentioned },
    ];
  }
  if (shape.kind !== 'number' || !shape.whole) return [];
  const points = [...new Set(literals.flatMap((literal) => (typeof literal === 'bigint' ? Number(literal) : [])))]
    .filter((point) => point >= shape.min && point <= shape.max)
    .sort((a, b) => a - b);
  const gaps = [shape.min - 1, ...points].map((point, index) => [point + 1, (points[index] ?? shape.max + 1) - 1]);
  return [...points.map(exactly), ...gaps.flatMap(([min = 0, max = 0]) => (min <= max ? range(min, max) : []))];
}
