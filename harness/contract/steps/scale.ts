import { z } from 'zod';
import { name, size } from '../terms.ts';
import { defineStep } from './step.ts';

export const resizeSchema = z
  .strictObject({
    pool: name,
    to: size.optional().describe('Its new `desired`.'),
    by: z.int().optional().describe('The same, as a difference.'),
    min: size.optional(),
    max: size.optional(),
    maxSurge: size.optional(),
    maxUnavailable: size.optional(),
  })
  .refine(({ to, by }) => to === undefined || by === undefined, 'give `to` or `by`, not both.');

type Args = z.infer<typeof resizeSchema>;

export function describeResize({ pool, ...change }: Args): string {
  return [pool, ...Object.entries(change).map(([key, value]) => `${key} ${value}`)].join(' ');
}

export const scale = defineStep({
  name: 'scale',
  kind: 'action',
  description: "The operator changes a pool's size or limits, in one write.",
  examples: ['scale: { pool: workers, to: 4, maxSurge: 1 }', 'scale: { pool: workers, by: -1 }'],
  schema: resizeSchema.refine(
    (args) => Object.keys(args).length > 1,
    'this changes nothing. Give `to`, `by` or a limit.',
  ),
  uses: ({ pool }) => ({ pool }),
  describe: (args) => `scaled ${describeResize(args)}`,
});
