import { z } from 'zod';
import { span } from '../duration.ts';
import { describeMatcher, matcherKeys, matcherUses } from './matcher.ts';
import { defineStep } from './step.ts';

export const hold = defineStep({
  name: 'hold',
  kind: 'fault',
  description: 'Catches a matching request and keeps it until the fault is cleared. This is how a race is forced.',
  examples: [
    'hold: { request: pool.lower, at: before, as: write }',
    'hold: { request: pool.lower, at: after, end: error, for: 0s }',
  ],
  schema: z.strictObject({
    ...matcherKeys,
    at: z.enum(['before', 'after']).describe('Before it takes effect, or after that and before its reply is sent.'),
    end: z
      .enum(['reply', 'error', 'drop'])
      .default('reply')
      .describe(
        'It goes on as usual, gets a 504, or loses its connection. Held `before`, it takes effect only with `reply`.',
      ),
    for: span.optional().describe('A duration or `horizon`. It clears itself this long after its first catch.'),
    each: span.optional().describe('Lets each request go this long after catching it, and stays open for the next.'),
    times: z.int().min(1).default(1).describe('How many requests it catches.'),
  }),
  uses: (args) => matcherUses(args, 'hold'),
  describe: (args) => `will hold ${describeMatcher(args)} ${args.at} it takes effect`,
});
