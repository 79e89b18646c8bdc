import { z } from 'zod';

/** A name that is also valid for a Kubernetes object, and leaves room for the suffixes that platforms add. */
export const name = z
  .string()
  .regex(
    /^[a-z]([a-z0-9-]{0,38}[a-z0-9])?$/,
    'a name has up to 40 lower-case letters, digits and hyphens, and starts with a letter.',
  );

export const size = z.int().min(0).max(1_000_000);
export const sentence = z.string().trim().min(1, 'this is empty. Write a sentence.');
export const expression = z.string().trim().min(1, 'this is empty. Write a CEL expression.');

export const apiVersion = z.literal('scalesafe/v1', {
  error: ({ input }) =>
    /^scalesafe\/v\d+$/.test(`${input}`) ? `this release cannot read ${input}. Upgrade scalesafe.` : undefined,
});

export const oneOrMore = <T extends z.ZodType>(item: T) => z.union([item, z.array(item).min(1)]);
export const listOf = <T>(value: T | readonly T[] | undefined): T[] =>
  value === undefined ? [] : ([value].flat() as T[]);

/** For `.refine`: the map must have exactly one of these keys. */
export function exactlyOne(...keys: string[]): [(value: object) => boolean, string] {
  const given = (value: object) => keys.filter((key) => (value as Record<string, unknown>)[key] !== undefined);
  return [(value) => given(value).length === 1, `give exactly one of: ${keys.join(', ')}.`];
}
