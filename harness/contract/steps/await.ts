import { z } from 'zod';
import { span } from '../duration.ts';
import { exactlyOne, expression, name } from '../terms.ts';
import { defineStep } from './step.ts';

const longForm = z
  .strictObject({
    until: expression.optional().describe('This holds. An expression alone means the same.'),
    held: name.optional().describe('This fault has had an effect: a `hold` has caught its request.'),
    loops: z.int().min(1).max(1000).optional().describe('The controller has had this many whole turns.'),
    orAfter: span
      .optional()
      .describe(
        'A duration or `horizon`. A safe controller may never do what is awaited, so the contract goes on without it once this time has passed, and at least a horizon.',
      ),
  })
  .refine(...exactlyOne('until', 'held', 'loops'))
  .refine(({ loops, orAfter }) => !(loops && orAfter), '`orAfter` goes with `until` or `held`.');

type Args = z.infer<typeof longForm>;

export const spelledOut = (args: string | Args): Args => (typeof args === 'string' ? { until: args } : args);
export const goalOf = ({ until, held, loops }: Args) =>
  until ?? (held ? `an effect of the fault "${held}"` : `${loops} loop${loops === 1 ? '' : 's'}`);

export const awaitStep = defineStep({
  name: 'await',
  kind: 'barrier',
  description: 'Waits, with the faults still open. If what it waits for never comes, the run is `inconclusive`.',
  examples: ['await: pools.workers.desired == 4', 'await: { loops: 5 }', 'await: { held: write, orAfter: horizon }'],
  schema: z.union([expression, longForm]),
  uses(args) {
    const { until, held, orAfter } = spelledOut(args);
    return { expression: until, fault: held, mayNeverHold: orAfter !== undefined };
  },
  describe: (args) => `waited for ${goalOf(spelledOut(args))}`,
});
