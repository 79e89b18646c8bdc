import { type ASTNode, serialize } from '@marcbachmann/cel-js';
import type { EventType } from '../../model/event.ts';
import { EVENT_FIELDS } from '../../model/event-fields.ts';
import type { Path, Problem } from '../../system/files/read-yaml.ts';
import type { Contract, Invariant } from '../contract.ts';
import type { Expectation, Selection } from '../expectation.ts';
import { compile, isConstant } from '../expression.ts';
import { resolveStep } from '../steps/index.ts';
import { listOf } from '../terms.ts';
import { decide, evaluate, type Scope } from './evaluate.ts';
import type { Moment } from './look-up.ts';
import { type Place, type Possible, possibleIn, possibleInAny } from './possible.ts';
import { bool, shapeOfLiteral, sharedBy } from './shape.ts';

// A flaw is what keeps a valid expectation or step from doing its job, such as a name that nothing has. Release 0.1.0
// accepted such files, so they still open. `lint` reports their flaws, and a run with one cannot pass.

/** For each constant value that would be a flaw in an expression, what follows from it. */
type Consequences = { true?: string; false?: string };

const CANNOT_FAIL = 'it cannot fail';
const SELECTS_NOTHING = { false: 'it selects nothing' };

/** `written` holds its steps as they stand in the file, before parameters were filled in. */
export function flawsOfContract(contract: Contract, written: Contract['steps'], place?: Place): Problem[] {
  const possible = possibleIn(contract, place);
  const ofSteps = contract.steps.map(resolveStep).flatMap(({ step, args }, index) => {
    const { expression, onEvent, mayNeverHold } = step.uses?.(args) ?? {};
    if (!expression) return [];
    // A parameter in a step's condition may be there to turn the step off in some cases.
    const isMeant = hasParameter(written[index]) || (mayNeverHold && expression === 'false');
    const moment: Moment = { possible, ...(onEvent && { event: { type: 'step', subjects: ['pool'] } }) };
    const consequences =
      step.kind === 'barrier' ? { true: 'it waits for nothing', false: 'it waits in vain' } : SELECTS_NOTHING;
    return at(['steps', index], step.name, flawsOfExpression(expression, [moment], isMeant ? {} : consequences));
  });
  return [...ofSteps, ...contract.expect.flatMap((one, index) => flawsOfExpectation(one, index, possible))];
}

function hasParameter(written: Contract['steps'][number] = 'settle'): boolean {
  const { step, args } = resolveStep(written);
  return /\$[a-z]/i.test(step?.uses?.(args).expression ?? '');
}

/** `contracts` are those that it is run with. Their names are what a misspelt name is measured against. */
export function flawsOfInvariant({ expect, roles }: Invariant, contracts: readonly Contract[]): Problem[] {
  return expect.flatMap((one, index) => flawsOfExpectation(one, index, possibleInAny(contracts, one.roles ?? roles)));
}

export function flawsOfExpectation(
  { on, count, order = [], ...forms }: Expectation,
  index: number,
  possible: Possible,
): Problem[] {
  function momentsOf(on: Expectation['on']): Moment[] {
    return on ? listOf(on).map((type) => ({ possible, event: { type, ...EVENT_FIELDS[type] } })) : [{ possible }];
  }
  const check = (path: Path, source: string | undefined, on: Expectation['on'], consequences?: Consequences) =>
    source ? at(path, String(path.at(-1)), flawsOfExpression(source, momentsOf(on), consequences)) : [];
  const checkSelection = (path: Path, { on, where }: Partial<Selection>) => [
    ...at([...path, 'on'], 'on', flawsOfTypes(listOf(on), possible)),
    ...check([...path, 'where'], where, on, SELECTS_NOTHING),
  ];

  const path = ['expect', index];
  // With `on`, `eventually: 'true'` says that such an event happens, and `never: 'true'` that none does.
  const cannotHold = 'it cannot hold';
  const consequences = {
    always: { true: CANNOT_FAIL, ...(!on && { false: cannotHold }) },
    never: { false: CANNOT_FAIL, ...(!on && { true: cannotHold }) },
    eventually: { false: cannotHold, ...(!on && { true: CANNOT_FAIL }) },
    finally: { true: CANNOT_FAIL, false: cannotHold },
  };
  return [
    ...checkSelection(path, { on }),
    ...(['always', 'never', 'eventually', 'finally'] as const).flatMap((form) =>
      check([...path, form], forms[form], on, consequences[form]),
    ),
    ...(count ? checkSelection([...path, 'count'], count) : []),
    ...check([...path, 'count', 'per'], count?.per, count?.on),
    ...order.flatMap((selection, place) => checkSelection([...path, 'order', place], selection)),
  ];
}

const at = (path: Path, key: string, messages: string[]): Problem[] =>
  messages.map((message) => ({ path, message: `${key}: ${message}` }));

/** A list of types does its job as long as one of them can happen. */
function flawsOfTypes(types: EventType[], { whyNever }: Possible): string[] {
  return types.every(whyNever) ? types.map((type) => `${type} cannot happen here: ${whyNever(type)}.`) : [];
}

/** Without `consequences`, the expression is a value of any type, and not a condition. */
function flawsOfExpression(source: string, moments: Moment[], consequences?: Consequences): string[] {
  const { ast } = compile(source);
  const mistakes = new Map<ASTNode, string>();
  const sound = new Set<ASTNode>();
  const results = moments.map((moment) => {
    const mistaken = new Map<ASTNode, string | undefined>();
    const report = (node: ASTNode, mistake?: string) => mistaken.set(node, mistaken.get(node) ?? mistake);
    const scope: Scope = { ...moment, locals: new Map(), assumed: certainAt(moment), report };
    const result = consequences ? decide(ast, scope) : evaluate(ast, scope);
    for (const [node, mistake] of mistaken) {
      if (mistake === undefined) sound.add(node);
      else if (!mistakes.has(node)) mistakes.set(node, mistake);
    }
    return result;
  });
  // An expression for several types of event may have parts that make sense for only one of them.
  const messages = new Set([...mistakes].flatMap(([node, mistake]) => (sound.has(node) ? [] : mistake)));
  if (messages.size > 0) return [...messages];

  const { value, why } = sharedBy(isConstant(source) ? [constantOf(source)] : results);
  const consequence = value === undefined ? undefined : consequences?.[`${value}`];
  return consequence ? [`${serialize(ast)} is always ${value}${why ? ` (${why})` : ''}, so ${consequence}.`] : [];
}

function certainAt({ event }: Moment) {
  const why = `it sees the fleet as it was just before ${event?.type}`;
  return new Map(Object.entries(event?.certain ?? {}).map(([text, value]) => [text, bool(value, why)]));
}

function constantOf(source: string) {
  try {
    return shapeOfLiteral(compile(source)({}));
  } catch {
    // It fails in the same way during a run, which then cannot pass.
    return bool();
  }
}
