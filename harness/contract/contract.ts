import { z } from 'zod';
import { ROLES } from '../model/event.ts';
import { FEATURE_NAMES } from '../model/features.ts';
import { MOST_REPLICAS } from '../model/process-name.ts';
import { expectationSchema } from './expectation.ts';
import { givenSchema } from './given.ts';
import { stepSchema } from './steps/index.ts';
import { apiVersion, name, sentence } from './terms.ts';

export const LEVELS = ['required', 'recommended'] as const;

const value = z.union([z.string(), z.number(), z.boolean()]);
export const parametersSchema = z.record(z.string().regex(/^[a-z]\w*$/i, 'a parameter has letters and digits.'), value);
export type Parameters = z.infer<typeof parametersSchema>;

/** The items are checked once they have joined the contract's own lists, and parameters have been filled in. */
const roleEntry = z.strictObject({
  cases: z
    .record(z.string(), z.unknown())
    .optional()
    .describe("Its cases in this role, in place of the contract's own."),
  requires: z.array(z.unknown()).optional().describe('Further features that it needs in this role.'),
  catches: z.array(z.unknown()).optional().describe("This role's reference defects that must fail it."),
  steps: z.array(z.unknown()).optional().describe("Steps that come ahead of the contract's own."),
  expect: z.array(z.unknown()).optional().describe('Expectations that hold in this role alone.'),
});
export type RoleEntry = z.infer<typeof roleEntry>;

/** The keys that are read before `$parameters` are filled in. */
export const templateKeys = {
  parameters: parametersSchema.optional().describe('Values for `$name` anywhere in `given`, `steps` and `expect`.'),
  cases: z
    .record(z.string().regex(/^[\w-]+$/, 'a case has letters, digits and hyphens.'), parametersSchema)
    .refine((cases) => Object.keys(cases).length > 0, 'add a case, or remove the key.')
    .optional()
    .describe('Runs it once for each named set of parameter values.'),
  roles: z
    .strictObject(Object.fromEntries(ROLES.map((role) => [role, roleEntry.optional()])))
    .refine((roles) => Object.keys(roles).length > 0, 'add a role, or give `role` instead.')
    .optional()
    .describe(
      'In place of `role`: runs it once for each role named, with its `{ requires, catches, steps, expect, cases }` added.',
    ),
};

const caught = z.strictObject({
  defect: name,
  platforms: z.array(name).min(1),
  cases: z.array(z.string()).min(1).optional(),
});

const incident = z.strictObject({
  report: z.url().optional().describe('The public report, if there is one.'),
  account: sentence.describe('What happened.'),
  affected: sentence.describe('The releases that have the bug.'),
  fixed: sentence.describe('The first release without it, or that there is none.'),
  mitigations: z
    .array(z.strictObject({ text: sentence, set: parametersSchema.optional() }))
    .default([])
    .describe('What helps, each with the parameters that try it out.'),
  cause: sentence.optional().describe("Where in the controller's source it goes wrong."),
  controller: z
    .string()
    .optional()
    .describe('The preset that it was seen with, if no defect of the reference shows it.'),
  breaks: name.optional().describe('The invariant that it breaks. Any other failure does not count as reproducing it.'),
});

/** A contract with one case chosen and its parameters filled in. It is plain data, and a journal holds a copy. */
export const contractSchema = z.strictObject({
  apiVersion,
  kind: z.enum(['Contract', 'Incident']),
  name: z
    .string()
    .max(120)
    .regex(/^[a-z0-9][a-z0-9-]*(\/[a-z0-9][a-z0-9-]*)?$/, 'a name is `suite/contract`, in lower case with hyphens.')
    .describe('`suite/contract`.'),
  case: z.string().optional(),
  summary: sentence.describe('The promise, in one sentence.'),
  level: z.enum(LEVELS).default('required').describe('`recommended` is stricter than some projects choose to be.'),
  role: z.enum(ROLES).describe('The role of the controller under test.'),
  alongside: z.enum(ROLES).optional().describe('The other role, which the sound reference then plays in the same run.'),
  replicas: z
    .int()
    .min(2)
    .max(MOST_REPLICAS)
    .optional()
    .describe(
      'How many replicas of the controller run, unless `--replicas` asks for more. It implies `leader-election`.',
    ),
  requires: z.array(z.enum(FEATURE_NAMES)).default([]).describe('Features without which it is `unsupported`.'),
  references: z.array(z.url()).default([]).describe('Reports that it comes from.'),
  incident: incident
    .optional()
    .describe('For `kind: Incident`: `{ report, account, affected, fixed, mitigations, cause, controller, breaks }`.'),
  catches: z.array(caught).default([]).describe('Reference defects that must fail it: `{ defect, platforms, cases }`.'),
  without: z.record(name, sentence).default({}).describe('Invariants that it leaves out, each with the reason.'),
  given: givenSchema.describe('The starting state.'),
  steps: z.array(stepSchema).min(1).describe('What happens. A last `settle` is implied.'),
  expect: z.array(expectationSchema).default([]).describe('What must hold, beside the invariants.'),
});

export type Contract = z.infer<typeof contractSchema>;

const roles = z.array(z.enum(ROLES)).min(1).optional();

export const invariantSchema = z.strictObject({
  apiVersion,
  kind: z.literal('Invariant'),
  name,
  summary: sentence,
  roles: roles.describe('It applies where a controller runs in one of these roles. Default: all.'),
  expect: z.array(expectationSchema.safeExtend({ roles: roles.describe('The same, for one expectation.') })).min(1),
});

export type Invariant = z.infer<typeof invariantSchema>;

/** How a contract is shown and told apart from its other cases. */
export function titleOf(contract: { name: string; case?: string }): string {
  return contract.case === undefined ? contract.name : `${contract.name}[${contract.case}]`;
}
