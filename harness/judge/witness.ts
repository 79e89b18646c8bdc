import type { ASTNode } from '@marcbachmann/cel-js';
import { childrenOf, compile } from '../contract/expression.ts';
import type { Bindings } from '../model/vocabulary.ts';

const COMPARISONS = new Set(['==', '!=', '<', '<=', '>', '>=']);
const SHOWN = 6;

/** Describes the values that made an expression false, to finish the sentence "<expression>, but ...". */
export function witness(source: string, bindings: Bindings): string {
  const { ast } = compile(source);
  const textOf = (node: ASTNode) => source.slice(node.start, node.end);
  const evaluate = (text: string) => {
    try {
      return compile(text)(bindings);
    } catch {
      // This part cannot be evaluated alone: it uses a macro's loop variable, or a field that this event lacks.
      return undefined;
    }
  };

  if (COMPARISONS.has(ast.op)) {
    const [left, right] = childrenOf(ast);
    const value = left && right?.op === 'value' ? show(evaluate(textOf(left))) : undefined;
    if (value !== undefined) return `it was ${value}`;
  }
  if (ast.op === 'rcall' && ast.args[0] === 'all') {
    const [item, test] = ast.args[2].map(textOf);
    const exceptions = show(evaluate(`${textOf(ast.args[1])}.filter(${item}, !(${test}))`));
    if (exceptions !== undefined) return `it was not so for ${exceptions}`;
  }

  const seen = new Map<string, string>();
  (function visit(node: ASTNode) {
    const isLookUp = node.op === '.' || node.op === 'id' || (node.op === 'rcall' && node.args[0] === 'size');
    const value = isLookUp ? evaluate(textOf(node)) : undefined;
    if (value !== undefined && typeof value !== 'object') seen.set(textOf(node), `${textOf(node)} was ${show(value)}`);
    else childrenOf(node).forEach(visit);
  })(ast);
  return [...seen.values()].join(', ') || `it was ${evaluate(source)}`;
}

function show(value: unknown): string | undefined {
  if (!Array.isArray(value)) {
    if (typeof value === 'object') return (value as { name?: string } | null)?.name;
    return value === undefined ? undefined : value === '' ? 'empty' : `${value}`;
  }
  const more = value.length > SHOWN ? ` and ${value.length - SHOWN} more` : '';
  return value.length === 0 ? 'empty' : value.slice(0, SHOWN).map(show).join(', ') + more;
}
