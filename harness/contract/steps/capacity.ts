import { z } from 'zod';
import { expression, name, size } from '../terms.ts';
import { faultKeys } from './matcher.ts';
import { defineStep } from './step.ts';

export const capacity = defineStep({
  name: 'capacity',
  kind: 'fault',
  description: 'The cloud runs out of servers. A request for more is accepted, and the launches fail later.',
  examples: ['capacity: { pool: workers, remaining: 1 }', 'capacity: { where: pool.unfilled > 0 }'],
  schema: z.strictObject({
    pool: name.optional().describe('Only for this pool.'),
    where: expression.optional().describe('Only for each `pool` for which this holds now.'),
    remaining: size.default(0).describe('How many more launches succeed in each.'),
    ...faultKeys,
  }),
  uses: ({ pool, where, as = 'capacity' }) => ({ pool, expression: where, onEvent: true, newFault: as }),
  describe: ({ pool, remaining }) => `left capacity for ${remaining} more machines${pool ? ` in ${pool}` : ''}`,
});
