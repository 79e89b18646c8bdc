import { z } from 'zod';
import { ROLES } from '../../model/event.ts';
import { REQUEST_NAMES, type RequestName } from '../../model/request-names.ts';
import { expression, listOf, name, oneOrMore } from '../terms.ts';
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

export type Matcher = z.infer<z.ZodObject<typeof matcherKeys>>;

export function matcherUses({ request, pool, machine, by, when, as, optional }: Matcher, step: string): Uses {
  const uses = { pool, machine, role: by, expression: when, newFault: as ?? step };
  return optional ? { ...uses, mayNeverHold: true } : { ...uses, request };
}

export function describeMatcher({ request, pool, machine }: Matcher): string {
  const subject = machine ?? pool;
  return `${listOf(request).join(' or ')}${subject ? ` of ${subject}` : ''}`;
}
