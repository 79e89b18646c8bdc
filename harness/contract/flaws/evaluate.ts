import { type ASTNode, serialize } from '@marcbachmann/cel-js';
import { childrenOf } from '../expression.ts';
import { type Assumptions, casesOf } from './cases.ts';
import { type Comparison, equal, nameOfKind, ordered, testText } from './compare.ts';
import { type Found, lookUpField, lookUpVariable, type Moment } from './look-up.ts';
import {
  allOf,
  anyOf,
  type Bool,
  bool,
  eitherOf,
  exactly,
  listOfShapes,
  not,
  range,
  type Shape,
  shapeOfLiteral,
  sharedBy,
  truthOf,
  UNKNOWN,
} from './shape.ts';
import { TEXT_TESTS } from './words.ts';

// This evaluates an expression before any run, with what is known of each value in place of the value.

export interface Scope extends Moment {
  /** The variables of the macros that enclose a node. */
  locals: ReadonlyMap<string, Shape>;
  assumed: Assumptions;
  /** Is told of each node that could hold a mistake, and of the mistake if it does. Absent while cases are tried. */
  report?(node: ASTNode, mistake: string | undefined): void;
}

/** Evaluates a condition and, if that settles nothing, tries it case by case. */
export function decide(node: ASTNode, scope: Scope): Bool {
  const plain = condition(node, scope);
  if (truthOf(plain) !== undefined || !scope.report) return plain;
  const quiet = { ...scope, report: undefined };
  const cases = casesOf(node, (part) => evaluate(part, quiet));
  return sharedBy(cases.map((one) => condition(node, { ...quiet, assumed: new Map([...scope.assumed, ...one]) })));
}

function condition(node: ASTNode, scope: Scope): Bool {
  const shape = evaluate(node, scope);
  const kind = nameOfKind(shape);
  if (kind && shape.kind !== 'bool') scope.report?.(node, `${serialize(node)} is ${kind}, not true or false.`);
  return bool(truthOf(shape), shape.why);
}

export function evaluate(node: ASTNode, scope: Scope): Shape {
  const assumed = scope.assumed.size > 0 && node.op !== 'value' && scope.assumed.get(serialize(node));
  if (assumed) return assumed;
  const of = (part: ASTNode) => evaluate(part, scope);
  switch (node.op) {
    case 'value':
      return shapeOfLiteral(node.args);
    case 'id':
      return scope.locals.get(node.args) ?? found(node, lookUpVariable(node.args, scope), scope);
    case '.':
      return field(node, of(node.args[0]), node.args[1], scope);
    case '[]':
      return index(node, of(node.args[0]), of(node.args[1]), scope);
    case 'list':
      return listOfShapes(node.args.map(of));
    case 'map': {
      const items = node.args.map(([key]) => of(key));
      return { kind: 'map', items, item: eitherOf(items), value: eitherOf(node.args.map(([, value]) => of(value))) };
    }
    case '!_':
      return not(condition(node.args, scope));
    case '&&':
    case '||':
      return (node.op === '&&' ? allOf : anyOf)(node.args.map((part) => condition(part, scope)));
    case '?:': {
      const [test, yes, no] = [truthOf(condition(node.args[0], scope)), of(node.args[1]), of(node.args[2])];
      return test === undefined || yes.kind === 'text' ? eitherOf([yes, no]) : test ? yes : no;
    }
    case '==':
    case '!=':
    case '<':
    case '<=':
    case '>':
    case '>=': {
      const sides = node.args.map(of) as [Shape, Shape];
      const comparison = node.op === '==' || node.op === '!=' ? equal(...sides) : ordered(sides[0], node.op, sides[1]);
      const result = compared(node, sides, comparison, scope);
      if (serialize(node.args[0]) === serialize(node.args[1]))
        return bool(['==', '<=', '>='].includes(node.op), 'both sides are the same');
      return node.op === '!=' ? not(result) : result;
    }
    case 'in':
      return membership(node, of(node.args[0]), of(node.args[1]), scope);
    case '+':
      return sum(of(node.args[0]), of(node.args[1]));
    case '-_': {
      const shape = of(node.args);
      return shape.kind === 'number' ? range(-shape.max, -shape.min, shape.whole) : UNKNOWN;
    }
    case 'call':
      return call(node, node.args[0], node.args[1], scope);
    case 'rcall':
      return macro(node, scope) ?? call(node, node.args[0], [node.args[1], ...node.args[2]], scope);
    default:
      return childrenOf(node)
        .map(of)
        .every(({ kind }) => kind === 'number')
        ? range(undefined, undefined, false)
        : UNKNOWN;
  }
}

function found(node: ASTNode, { shape, mistake }: Found, scope: Scope): Shape {
  scope.report?.(node, mistake);
  return shape;
}

function field(node: ASTNode, owner: Shape, name: string, scope: Scope): Shape {
  return owner.kind === 'missing' ? owner : found(node, lookUpField(owner, name, scope), scope);
}

function compared(node: ASTNode, sides: Shape[], { result, mistake }: Comparison, scope: Scope): Bool {
  if (sides.every(({ kind }) => kind !== 'missing')) scope.report?.(node, mistake && `${serialize(node)}: ${mistake}`);
  return result;
}

function index(node: ASTNode, owner: Shape, key: Shape, scope: Scope): Shape {
  if (owner.kind === 'list') return owner.item;
  if (owner.kind === 'map') {
    compared(node, [key], equal(owner.item, key), scope);
    return owner.value;
  }
  const names = (key.kind === 'text' && key.literals) || [];
  return eitherOf(names.map((name) => field(node, owner, name, scope)));
}

function membership(node: ASTNode, member: Shape, group: Shape, scope: Scope): Bool {
  if (group.kind === 'event fields')
    return bool(index(node, group, member, scope).kind === 'missing' ? false : undefined);
  if (group.kind !== 'list' && group.kind !== 'map') return bool();
  const each = (group.items ?? [group.item]).map((item) => equal(member, item));
  const any = anyOf(each.map(({ result }) => result));
  // A list whose items are not known may be empty, so nothing is certain to be in it.
  const result = group.items || any.value === false ? bool(any.value, any.why ?? group.why) : bool();
  return compared(node, [member], { result, mistake: each.find(({ mistake }) => mistake)?.mistake }, scope);
}

function sum(left: Shape, right: Shape): Shape {
  if (left.kind === 'number' && right.kind === 'number')
    return range(left.min + right.min, left.max + right.max, Boolean(left.whole && right.whole));
  if (left.kind === 'text' && right.kind === 'text' && left.literals?.length === 1)
    return { kind: 'text', literals: right.literals?.map((end) => `${left.literals?.[0]}${end}`) };
  return left.kind === 'list' ? eitherOf([left, right]) : UNKNOWN;
}

/** A function, whether it is written `size(list)` or `list.size()`. */
function call(node: ASTNode, name: string, operands: ASTNode[], scope: Scope): Shape {
  const shapes = operands.map((operand) => evaluate(operand, scope));
  const [first = UNKNOWN, second = UNKNOWN] = shapes;
  const test = TEXT_TESTS.find((one) => one === name);
  if (test && first.kind === 'text' && second.kind === 'text')
    return compared(node, shapes, testText(first, test, second), scope);
  if (name === 'has') {
    const owner = operands[0]?.op === '.' ? evaluate(operands[0].args[0], scope) : UNKNOWN;
    if (owner.kind === 'object') return bool(true, `every ${owner.type} has that field`);
    return bool(first.kind === 'missing' ? false : undefined);
  }
  if (name === 'size')
    return 'items' in first && first.items ? { ...exactly(first.items.length), why: first.why } : range(0);
  if (name === 'dyn' || ((name === 'string' || name === 'trim') && first.kind === 'text')) return first;
  if (name === 'int' || name === 'double') return range(undefined, undefined, name === 'int');
  if ((name === 'lowerAscii' || name === 'upperAscii') && first.kind === 'text' && first.words?.fixed) {
    const known = first.words.known.map((word) => (name === 'lowerAscii' ? word.toLowerCase() : word.toUpperCase()));
    return { kind: 'text', words: { noun: first.words.noun, known, fixed: true } };
  }
  return name === 'lowerAscii' && first.kind === 'text' && first.words ? first : UNKNOWN;
}

function macro(
  { args: [name, target, [variable, ...rest]] }: ASTNode & { op: 'rcall' },
  scope: Scope,
): Shape | undefined {
  const [body, last] = [rest[0], rest.at(-1)];
  if (variable?.op !== 'id' || !body || !last) return undefined;
  const within = (shape: Shape): Scope => ({
    ...scope,
    locals: new Map([...scope.locals, [variable.args, shape]]),
    // What was assumed of an outer variable of the same name does not hold for this one.
    assumed: new Map([...scope.assumed].filter(([text]) => !text.split(/\W+/).includes(variable.args))),
  });
  if (name === 'bind') return evaluate(last, within(evaluate(body, scope)));
  if (!['all', 'exists', 'exists_one', 'filter', 'map'].includes(name)) return undefined;
  const group = evaluate(target, scope);
  const { item = UNKNOWN, items } = group.kind === 'list' || group.kind === 'map' ? group : {};
  const inner = within(group.kind === 'missing' ? group : item);
  const test = name === 'map' && body === last ? bool() : decide(body, inner);
  if (name === 'map') return { kind: 'list', item: evaluate(last, inner) };
  const isVacuous = items?.length === 0 || test.value === (name === 'all');
  const why = items?.length === 0 ? group.why : test.why;
  if (name === 'filter') return { kind: 'list', item, ...(isVacuous && { items: [], why }) };
  return isVacuous ? bool(name === 'all', why) : bool();
}
