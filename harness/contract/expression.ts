import { type ASTNode, Environment } from '@marcbachmann/cel-js';
import { LIMITS } from '../model/limits.ts';
import { type Bindings, EVENT_VARIABLES, TYPES, VARIABLES } from '../model/vocabulary.ts';

interface Compiled {
  (bindings: Bindings): unknown;
  ast: ASTNode;
}

const compiled = new Map<string, Compiled>();
let environments: { plain: Environment; onEvent: Environment } | undefined;

function environment(onEvent: boolean): Environment {
  if (!environments) {
    const plain = new Environment({ limits: { maxAstNodes: LIMITS.expressionNodes } });
    for (const [name, { ctor, fields }] of Object.entries(TYPES)) {
      const types = Object.entries(fields).map(([field, [type]]) => [field, type]);
      plain.registerType(name, { ctor, fields: Object.fromEntries(types) });
    }
    for (const [name, [type]] of Object.entries(VARIABLES)) plain.registerVariable(name, type);
    environments = { plain, onEvent: plain.clone() };
    for (const [name, [type]] of Object.entries(EVENT_VARIABLES)) environments.onEvent.registerVariable(name, type);
  }
  return onEvent ? environments.onEvent : environments.plain;
}

export function compile(source: string): Compiled {
  if (!compiled.has(source)) compiled.set(source, environment(true).parse(source));
  return compiled.get(source) as Compiled;
}

/** Throws if the expression fails or gives anything but a boolean: a check that breaks must never count as kept. */
export function holds(source: string, bindings: Bindings): boolean {
  let value: unknown;
  try {
    value = compile(source)(bindings);
  } catch (error) {
    throw new Error(`cannot evaluate ${source}: ${summaryOf(error)}`);
  }
  if (typeof value !== 'boolean') throw new Error(`${source} gave ${value}, not true or false`);
  return value;
}

/** The expression's static type, or what is wrong with it. */
export function typeOf(source: string, onEvent: boolean): { type: string } | { error: string } {
  const { valid, type, error } = environment(onEvent).check(source);
  return valid ? { type: `${type}` } : { error: summaryOf(error) };
}

/** Whether the expression reads `now`, and so can change its value while nothing happens. */
export function dependsOnTime(source: string): boolean {
  return nodesOf(compile(source).ast).some((node) => node.op === 'id' && node.args === 'now');
}

/** Whether the expression reads nothing of a run. */
export function isConstant(source: string): boolean {
  const isVariable = (name: string) => Object.hasOwn(VARIABLES, name) || Object.hasOwn(EVENT_VARIABLES, name);
  return !nodesOf(compile(source).ast).some((node) => node.op === 'id' && isVariable(node.args));
}

export function nodesOf(node: ASTNode): ASTNode[] {
  return [node, ...childrenOf(node).flatMap(nodesOf)];
}

export function childrenOf(node: ASTNode): ASTNode[] {
  if (node.op === 'value' || node.op === 'id') return [];
  return ([node.args] as unknown[])
    .flat(3)
    .filter((part): part is ASTNode => typeof part === 'object' && part !== null);
}

function summaryOf(error: unknown): string {
  return (error as { summary?: string }).summary ?? `${(error as Error).message}`.split('\n')[0] ?? '';
}
