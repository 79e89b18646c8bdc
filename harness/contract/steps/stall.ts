import { z } from 'zod';
import { STAGES } from '../../../fakes/platform-tasks.ts';
import { name } from '../terms.ts';
import { faultKeys } from './matcher.ts';
import { defineStep } from './step.ts';

export const stall = defineStep({
  name: 'stall',
  kind: 'fault',
  description: 'Stops the platform at one stage of its own work. Its API goes on answering.',
  examples: ['stall: { stage: reconcile, as: outage }', 'stall: { stage: terminate, machine: idle }'],
  schema: z.strictObject({
    stage: z
      .enum(STAGES)
      .describe(
        '`launch`: machines stay Pending. `register`: no Node joins. `drain`: evicted pods do not stop, and their replacements do not become Ready. ' +
          '`terminate`: deleted machines stay. `node-removal`: their Nodes stay. `operation`: operations do their work, and are not reported as ended. `reconcile`: all of these, and it acts on no size.',
      ),
    pool: name.optional().describe('Only in this pool.'),
    machine: name.optional().describe('Only for this machine.'),
    ...faultKeys,
  }),
  uses: ({ pool, machine, as = 'stall' }) => ({ pool, machine, newFault: as }),
  describe: ({ stage, pool, machine }) => `stalled ${stage}${(machine ?? pool) ? ` of ${machine ?? pool}` : ''}`,
});
