import { z } from 'zod';
import { duration } from '../duration.ts';
import { listOf } from '../terms.ts';
import { describeMatcher, matcherKeys, matcherUses } from './matcher.ts';
import { defineStep } from './step.ts';

const PLATFORM_READS = ['pool.read', 'machine.read', 'read'];

export const lag = defineStep({
  name: 'lag',
  kind: 'fault',
  description: "Makes the controller's view stale: matching watches deliver nothing until the fault is cleared.",
  examples: [
    'lag: { request: machine.read, as: stale }',
    'lag: { request: pool.read, reads: true }',
    'lag: { request: pool.read, behind: 30s }',
  ],
  schema: z
    .strictObject({
      ...matcherKeys,
      reads: z
        .boolean()
        .optional()
        .describe(
          'Repeated reads get their first answer again, too. Fair only where the API does not promise fresh reads.',
        ),
      behind: duration
        .optional()
        .describe(
          "Instead, matching reads of the platform's API show the state of this long ago, as on an eventually consistent cloud.",
        ),
    })
    .refine(({ reads, behind }) => !reads || behind === undefined, 'give `reads` or `behind`, not both.')
    .refine(
      ({ request, behind }) => behind === undefined || listOf(request).every((name) => PLATFORM_READS.includes(name)),
      `\`behind\` applies to the platform's API. Give \`request\` as ${PLATFORM_READS.join(' or ')}.`,
    ),
  uses: (args) => matcherUses(args, 'lag'),
  describe: (args) => `will let ${describeMatcher(args)} fall ${args.behind ? `${args.behind} ` : ''}behind`,
});
