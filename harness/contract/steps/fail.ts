import { z } from 'zod';
import { OPERATION_ACTIONS } from '../../../fakes/cloud/operations.ts';
import { listOf, name, oneOrMore } from '../terms.ts';
import { faultKeys } from './matcher.ts';
import { defineStep } from './step.ts';

export const fail = defineStep({
  name: 'fail',
  kind: 'fault',
  description:
    'Operations that begin from now on are accepted, and fail later. No machine is deleted, no size changes, and a created machine vanishes without having run. It fires for each machine or size that fails.',
  examples: ['fail: { operation: delete, times: 3 }', 'fail: { operation: [create, resize], pool: workers }'],
  schema: z.strictObject({
    operation: oneOrMore(z.enum(OPERATION_ACTIONS)).describe('What the operations do.'),
    pool: name.optional().describe('Only in this pool.'),
    machine: name.optional().describe('Only for this machine. The rest of an operation that names several is done.'),
    times: z
      .int()
      .min(1)
      .optional()
      .describe('Clears itself after this many operations. Default: goes on until it is cleared.'),
    ...faultKeys,
  }),
  uses: ({ pool, machine, as = 'fail' }) => ({ pool, machine, newFault: as }),
  describe: ({ operation, pool, machine }) =>
    `will let each ${listOf(operation).join(' or ')}${(machine ?? pool) ? ` of ${machine ?? pool}` : ''} fail late`,
});
