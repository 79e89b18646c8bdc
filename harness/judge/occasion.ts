import { type ASTNode, serialize } from '@marcbachmann/cel-js';
import { childrenOf, compile } from '../contract/expression.ts';
import type { Bindings } from '../model/vocabulary.ts';

/** The fields that say which event, subject or fault an expression is about, and not what must hold of it. */
const SELECTING = new Set(['by', 'orderedBy', 'type', 'names', 'step', 'name', 'pool', 'load', 'app', 'open', 'fired']);

/**
 * Returns a test of whether an `always` or a `never` has anything to say at this moment. In
 * `never: faults.slow.open && machines.a.deleting` the first operand only picks the occasion, so the expectation is put
 * to the test only while that fault is open.
 */
export function occasionOf(source: string, wanted: boolean): (bindings: Bindings) => boolean {
  const operands = operandsOf(compile(source).ast, wanted ? '||' : '&&');
  const guards = operands.filter(selects).map((guard) => serialize(guard));
  if (guards.length === operands.length) guards.pop();
  return (bindings) =>
    guards.every((guard) => {
      try {
        return compile(guard)(bindings) !== wanted;
      } catch {
        // The guard reads a field that this event lacks, so this is not an event that the expectation is about.
        return false;
      }
    });
}

function operandsOf(node: ASTNode, operator: '&&' | '||'): ASTNode[] {
  return node.op === operator ? childrenOf(node).flatMap((child) => operandsOf(child, operator)) : [node];
}

function selects(node: ASTNode): boolean {
  if (node.op === '.') return SELECTING.has(node.args[1]);
  if (node.op === 'call' && node.args[0] === 'has') return true;
  return node.op !== 'id' && childrenOf(node).every(selects);
}
