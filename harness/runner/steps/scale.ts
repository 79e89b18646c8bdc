import { z } from 'zod';
import { name, size } from '../../contract/terms.ts';
import type { Resize } from '../../world/platforms/platform.ts';
import type { Run } from '../run.ts';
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

export function resizeOf({ pool, to, by, ...settings }: Args, run: Run): Resize {
  const current = Number(run.referee.fleet.pools.get(pool)?.desired);
  const desired = to ?? (by === undefined ? undefined : Math.max(0, current + by));
  return desired === undefined ? settings : { ...settings, desired };
}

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
  perform: (args, run) => run.plane.scale(args.pool, resizeOf(args, run)),
});
