import { z } from 'zod';
import { LOADS } from '../../../fakes/kubernetes/actors/objects.ts';
import { POD_KEYS, podKeys, stopsTooLate } from '../pod-keys.ts';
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
    'workload: { add: 1, load: movable, requests: { cpu: 2, memory: 4Gi }, grace: 5m }',
    'workload: { removePending: 2 }',
  ],
  schema: z
    .strictObject({
      add: z.int().min(1).max(10_000).optional().describe('Adds this many pending pods.'),
      for: name
        .optional()
        .describe('With `add` or `removePending`: pods that run only in pools that `serve` this. Default: anywhere.'),
      bind: oneOrMore(name).optional().describe('Starts one pod on each of these machines.'),
      remove: oneOrMore(name).optional().describe("Removes these machines' pods, DaemonSet pods aside."),
      removePending: z.int().min(1).optional().describe('Removes up to this many pending pods, the newest first.'),
      load: z.enum(LOADS).default('pinned').describe('The kind of the new pods.'),
      ...podKeys,
    })
    .refine(...exactlyOne('add', 'bind', 'remove', 'removePending'))
    .superRefine((args, context) => {
      const makesPods = Boolean(args.add ?? args.bind) && args.load !== 'daemon';
      const unused = !makesPods && POD_KEYS.find((key) => args[key] !== undefined);
      const message = unused
        ? `\`${unused}\` describes new pods, DaemonSet pods aside. Remove it.`
        : stopsTooLate(args);
      if (message) context.addIssue({ code: 'custom', message });
    }),
  uses: (args) => ({ workload: args.for, machine: args.bind ?? args.remove }),
  describe({ add, bind, remove, removePending, load }) {
    if (removePending) return `removed up to ${removePending} pending pod${removePending === 1 ? '' : 's'}`;
    if (add) return `added ${add} pending pod${add === 1 ? '' : 's'}`;
    return bind
      ? `started a ${load} pod on ${listOf(bind).join(', ')}`
      : `removed the pods of ${listOf(remove).join(', ')}`;
  },
});
