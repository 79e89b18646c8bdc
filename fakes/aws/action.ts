import { z } from 'zod';
import type { Account } from './account.ts';
import type { QueryFields } from './decode-query.ts';
import type { Protocol } from './protocol.ts';
import { NoRegion, Refusal, Unmodelled } from './refusal.ts';
import type { Region } from './standalone/region.ts';

/** Returns the content of the reply, if the action has any. A long poll returns a promise of it. */
export type Action = (parameters: QueryFields, account: Account, protocol: Protocol) => object | undefined;

/** A parameter that `shape` leaves out is unmodelled, so that none is ever ignored in silence. */
export function action<Shape extends z.ZodRawShape>(
  shape: Shape,
  run: (input: z.output<z.ZodObject<Shape>>, account: Account) => object | undefined,
): Action {
  const schema = z.strictObject(shape);
  return (parameters, account, protocol) => {
    const parsed = schema.safeParse(parameters, { reportInput: true });
    if (parsed.success) return run(parsed.data, account);
    const { issues } = parsed.error;
    const unknown = issues.find((issue) => issue.code === 'unrecognized_keys');
    if (unknown) throw new Unmodelled(unknown.keys.map((key) => [...unknown.path, key].join('.')).join(', '));
    const code = issues.some((issue) => issue.input === undefined) ? protocol.missingCode : protocol.invalidCode;
    const count = `${issues.length} validation error${issues.length === 1 ? '' : 's'}`;
    throw new Refusal(code, `${count} detected: ${issues.map(explain).join('; ')}`);
  };
}

/** An action that is modelled only where instances can be launched outside a group. */
export function regionalAction<Shape extends z.ZodRawShape>(
  shape: Shape,
  run: (input: z.output<z.ZodObject<Shape>>, region: Region, account: Account) => object | undefined,
): Action {
  const inner = action(shape, (input, account) => run(input, account.region as Region, account));
  return (parameters, account, protocol) => {
    if (!account.region) throw new NoRegion();
    return inner(parameters, account, protocol);
  };
}

function explain({ path, input, message }: z.core.$ZodIssue): string {
  const constraint = input === undefined ? 'Member must not be null' : message;
  return `Value at '${path.join('.')}' failed to satisfy constraint: ${constraint}`;
}

export const text = z.string().min(1);
export const flag = z.stringbool({ truthy: ['true'], falsy: ['false'] });

/** For a switch about something that the account never has, such as a cooldown: both values mean the same. */
export const irrelevantFlag = flag.optional();

export const integer = (min: number, max = 2 ** 31 - 1) =>
  z
    .string()
    .regex(/^-?\d+$/, 'Member must be an integer')
    .transform(Number)
    .pipe(z.number().min(min).max(max));

/** Clients write an empty list as `Name=`, or leave it out. */
export const list = <Member extends z.ZodType>(member: Member, max = Number.POSITIVE_INFINITY) =>
  z.preprocess((value) => (value === '' ? [] : value), z.array(member).max(max)).default([]);
