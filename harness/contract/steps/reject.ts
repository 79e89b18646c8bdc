import { z } from 'zod';
import { describeMatcher, matcherKeys, matcherUses } from './matcher.ts';
import { defineStep } from './step.ts';

export const reject = defineStep({
  name: 'reject',
  kind: 'fault',
  description: "Refuses matching requests, in the API's own error shape. They have no effect.",
  examples: ['reject: { request: pool.lower, status: 409, times: 1 }'],
  schema: z.strictObject({
    ...matcherKeys,
    status: z.int().min(400).max(599).describe('The HTTP status. 409 is a conflict, and 429 is throttling.'),
    times: z.int().min(1).optional().describe('Clears itself after this many. Default: goes on until it is cleared.'),
  }),
  uses: (args) => matcherUses(args, 'reject'),
  describe: (args) => `will reject ${describeMatcher(args)} with ${args.status}`,
});
