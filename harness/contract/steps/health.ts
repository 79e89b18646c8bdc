import { z } from 'zod';
import { listOf, name, oneOrMore } from '../terms.ts';
import { defineStep } from './step.ts';

export const health = defineStep({
  name: 'health',
  kind: 'action',
  description: "Sets the Ready condition of machines' Nodes, all at one moment.",
  examples: ['health: { machine: idle, ready: false }'],
  schema: z.strictObject({
    machine: oneOrMore(name),
    ready: z.literal([true, false, 'unknown']).describe('`unknown` is a Node whose kubelet cannot be reached.'),
  }),
  uses: ({ machine }) => ({ machine }),
  describe: ({ machine, ready }) =>
    `made ${listOf(machine).join(', ')} ${ready === 'unknown' ? 'unreachable' : ready ? 'healthy' : 'unhealthy'}`,
});
