import { z } from 'zod';
import { holds } from '../../contract/expression.ts';
import { expression, listOf, name, oneOrMore } from '../../contract/terms.ts';
import { bind } from '../../model/vocabulary.ts';
import { type Exchange, REQUEST_NAMES, type RequestName } from '../../world/gateway/call.ts';
import { ROLES } from '../../model/event.ts';
import type { Run } from '../run.ts';
import type { Uses } from './step.ts';

/** The keys of every fault. */
export const faultKeys = {
  as: name.optional().describe("Its name, for `clear`, `await` and `faults`. Default: the step's."),
  optional: z.boolean().optional().describe('The contract can pass even if this fault never has an effect.'),
};

/** The keys of a fault that acts on requests. */
export const matcherKeys = {
  request: oneOrMore(z.enum(Object.keys(REQUEST_NAMES) as RequestName[])).describe(
    'The names of the requests that it acts on.',
  ),
  pool: name.optional().describe('Only requests about this pool.'),
  machine: name.optional().describe('Only requests about this machine.'),
  by: z.enum(ROLES).optional().describe('Whose requests. Default: those of the controller under test.'),
  when: expression.optional().describe('Only while this holds.'),
  skip: z.int().min(0).optional().describe('Lets this many matching requests pass first.'),
  ...faultKeys,
};

type Matcher = z.infer<z.ZodObject<typeof matcherKeys>>;

export function matcherUses({ pool, machine, by, when, as }: Matcher, step: string): Uses {
  return { pool, machine, role: by, expression: when, newFault: as ?? step };
}

export function describeMatcher({ request, pool, machine }: Matcher): string {
  const subject = machine ?? pool;
  return `${listOf(request).join(' or ')}${subject ? ` of ${subject}` : ''}`;
}

/** The result counts: call it once for each request. */
export function createMatcher(matcher: Matcher, run: Run): (exchange: Exchange) => boolean {
  const { request, pool, machine, by = run.contract.role, when } = matcher;
  const { fleet } = run.referee;
  let toSkip = matcher.skip ?? 0;
  return (exchange) =>
    exchange.role === by &&
    listOf(request).some((wanted) => exchange.names.includes(wanted)) &&
    (!pool || pool === (exchange.pool ?? fleet.machines.get(exchange.machine ?? '').pool)) &&
    (!machine || machine === exchange.machine) &&
    (!when || holds(when, bind(fleet))) &&
    toSkip-- <= 0;
}

export const summaryOf = ({ summary, call }: Exchange) => summary ?? `${call.method} ${call.url.pathname}`;
