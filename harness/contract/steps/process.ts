import { z } from 'zod';
import { ROLES } from '../../model/event.ts';
import { defineStep } from './step.ts';

const PROCESS_ACTIONS = ['kill', 'start', 'restart', 'pause', 'resume'] as const;
export type ProcessAction = (typeof PROCESS_ACTIONS)[number];

const REPLICAS = ['all', 'leader', 'standby'] as const;
export type Replicas = (typeof REPLICAS)[number];

const action = z.enum(PROCESS_ACTIONS);
const PAST_TENSE = { kill: 'killed', start: 'started', restart: 'restarted', pause: 'paused', resume: 'resumed' };

export const process = defineStep({
  name: 'process',
  kind: 'action',
  needsController: true,
  description:
    'One of `kill`, `start`, `restart`, `pause` and `resume`, for the controller under test. A kill gives it no time to clean up.',
  examples: ['process: restart', 'process: { do: pause, role: autoscaler }', 'process: { do: pause, replica: leader }'],
  schema: z.union([
    action,
    z
      .strictObject({
        do: action,
        role: z.enum(ROLES).optional().describe('Which controller. Default: the one under test.'),
        replica: z
          .enum(REPLICAS)
          .optional()
          .describe(
            'Which of its replicas. The `leader` wrote the Lease last, and every other is a `standby`; both imply two replicas. Default: `all`.',
          ),
      })
      .refine(
        (args) => args.role === undefined || (args.replica ?? 'all') === 'all',
        'only the controller under test has replicas. Remove `role`.',
      ),
  ]),
  uses: (args) => (typeof args === 'string' ? {} : { role: args.role }),
  describe(args) {
    if (typeof args === 'string') return `${PAST_TENSE[args]} the controller`;
    return `${PAST_TENSE[args.do]} the ${aimsByLease(args) ? args.replica : (args.role ?? 'controller')}`;
  },
});

/** Whether the step picks a replica by who holds the Lease, and so needs an election. */
export const aimsByLease = (args: string | { replica?: Replicas }): boolean =>
  typeof args !== 'string' && (args.replica ?? 'all') !== 'all';
