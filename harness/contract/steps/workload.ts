import { z } from 'zod';
import { LOADS } from '../../../fakes/kubernetes/actors/objects.ts';
import { exactlyOne, listOf, name, oneOrMore } from '../terms.ts';
import { defineStep } from './step.ts';

export const workload = defineStep({
  name: 'workload',
  kind: 'action',
  description: 'Adds or removes pods. A pinned pod needs a machine to itself.',
  examples: [
    'workload: { add: 2, for: workers }',
    'workload: { remove: idle }',
    'workload: { bind: idle, load: movable }',
  ],
  schema: z
    .strictObject({
      add: z.int().min(1).max(10_000).optional().describe('Adds this many pending pods.'),
      for: name.optional().describe('With `add`: they run only in pools that `serve` this. Default: anywhere.'),
      bind: oneOrMore(name).optional().describe('Starts one pod on each of these machines.'),
      remove: oneOrMore(name).optional().describe("Removes these machines' pods, DaemonSet pods aside."),
      load: z.enum(LOADS).default('pinned').describe('The kind of the new pods.'),
    })
    .refine(...exactlyOne('add', 'bind', 'remove')),
  uses: (args) => ({ workload: args.for, machine: args.bind ?? args.remove }),
  describe({ add, bind, remove, load }) {
    if (add) return `added ${add} pending pod${add === 1 ? '' : 's'}`;
    return bind
      ? `started a ${load} pod on ${listOf(bind).join(', ')}`
      : `removed the pods of ${listOf(remove).join(', ')}`;
  },
});
