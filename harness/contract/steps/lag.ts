import { z } from 'zod';
import { describeMatcher, matcherKeys, matcherUses } from './matcher.ts';
import { defineStep } from './step.ts';

export const lag = defineStep({
  name: 'lag',
  kind: 'fault',
  description: "Makes the controller's view stale: matching watches deliver nothing until the fault is cleared.",
  examples: ['lag: { request: machine.read, as: stale }', 'lag: { request: pool.read, reads: true }'],
  schema: z.strictObject({
    ...matcherKeys,
    reads: z
      .boolean()
      .optional()
      .describe(
        'Repeated reads get their first answer again, too. Fair only where the API does not promise fresh reads.',
      ),
  }),
  uses: (args) => matcherUses(args, 'lag'),
  describe: (args) => `will let ${describeMatcher(args)} fall behind`,
});
