import type { ASTNode } from '@marcbachmann/cel-js';
import { LOADS } from '../../fakes/kubernetes/actors/objects.ts';
import { EVENT_TYPES, ROLES } from '../model/event.ts';
import { PHASES } from '../model/facts.ts';
import { LIMITS } from '../model/limits.ts';
import { EVENT_VARIABLES, TYPES, VARIABLES } from '../model/vocabulary.ts';
import { didYouMean, whatIsAllowed } from '../system/files/did-you-mean.ts';
import { childrenOf, compile, nodesOf, typeOf } from './expression.ts';
import { machinesMadeIn } from './flaws/terms-of.ts';
import { mayBeGenerated } from './flaws/words.ts';

/** The names that a contract declares. An invariant declares none, as it applies to every contract. */
export type Names = Record<'pools' | 'machines' | 'faults', ReadonlySet<string>>;

const LOOPS = new Set(['all', 'exists', 'exists_one', 'filter', 'map']);
const PARTIES = [...ROLES, 'platform', 'scenario', ''];

/** Fields with a closed set of values. A misspelt one would make a comparison that can never be true. */
const CHOICES: Record<string, readonly string[]> = {
  phase: PHASES,
  type: EVENT_TYPES,
  load: LOADS,
  ...Object.fromEntries(['by', 'markedBy', 'chosenBy', 'deletedBy', 'protectedBy'].map((field) => [field, PARTIES])),
};

/** Says what is wrong with an expression, if anything is. */
export function checkExpression(
  source: string,
  names: Names,
  { onEvent = false, anyType = false } = {},
): string | undefined {
  const result = typeOf(source, onEvent);
  if ('error' in result) return `${result.error}.${hintFor(result.error)}`;
  if (!anyType && result.type !== 'bool' && result.type !== 'dyn') {
    return `this gives ${result.type}, but it must give true or false. Compare it with something.`;
  }
  const { ast } = compile(source);
  if (loopDepth(ast) > LIMITS.expressionLoops) {
    return `this nests more than ${LIMITS.expressionLoops} loops, which is too costly to check at every event.`;
  }
  for (const node of nodesOf(ast)) {
    const problem = unknownName(node, names) ?? unknownChoice(node);
    if (problem) return problem;
  }
  return undefined;
}

function hintFor(error: string): string {
  const [, what, name = ''] = /^(No such key|Unknown variable): (\w+)/.exec(error) ?? [];
  if (what === 'No such key')
    return didYouMean(
      name,
      Object.values(TYPES).flatMap(({ fields }) => Object.keys(fields)),
    );
  if (name in EVENT_VARIABLES) return ' It is bound only for one event: add `on`, with the type of event.';
  return what ? didYouMean(name, Object.keys(VARIABLES)) : '';
}

function unknownName(node: ASTNode, names: Names): string | undefined {
  if (node.op !== '.' && node.op !== '[]') return undefined;
  const [map, key] = node.args;
  const name = typeof key === 'string' ? key : key.op === 'value' ? `${key.args}` : undefined;
  if (map.op !== 'id' || !Object.hasOwn(names, map.args) || name === undefined) return undefined;
  const generated = map.args === 'machines' ? [...names.pools].map(machinesMadeIn) : [];
  if (mayBeGenerated({ generated }, '==', name)) return undefined;
  const known = names[map.args as keyof Names];
  return known.has(name) ? undefined : `there is no ${map.args.slice(0, -1)} "${name}".${didYouMean(name, known)}`;
}

function unknownChoice(node: ASTNode): string | undefined {
  if (node.op !== '==' && node.op !== '!=' && node.op !== 'in') return undefined;
  const [field, other] = node.args[0].op === '.' ? node.args : [node.args[1], node.args[0]];
  if (field.op !== '.' || !Object.hasOwn(CHOICES, field.args[1])) return undefined;
  const choices = CHOICES[field.args[1]] ?? [];
  const literals = (other.op === 'list' ? other.args : [other]).flatMap((item) =>
    item.op === 'value' ? [`${item.args}`] : [],
  );
  const wrong = literals.find((literal) => !choices.includes(literal));
  return wrong === undefined ? undefined : `${field.args[1]} is never "${wrong}".${whatIsAllowed(wrong, choices)}`;
}

function loopDepth(node: ASTNode): number {
  if (node.op !== 'rcall' || !LOOPS.has(node.args[0])) return Math.max(0, ...childrenOf(node).map(loopDepth));
  return Math.max(loopDepth(node.args[1]), 1 + Math.max(0, ...node.args[2].map(loopDepth)));
}
