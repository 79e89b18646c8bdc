import { z } from 'zod';
import { ROLES } from '../../model/event.ts';
import { defineStep } from './step.ts';

const PROCESS_ACTIONS = ['kill', 'start', 'restart', 'pause', 'resume'] as const;
export type ProcessAction = (typeof PROCESS_ACTIONS)[number];

const action = z.enum(PROCESS_ACTIONS);
const PAST_TENSE = { kill: 'killed', start: 'started', restart: 'restarted', pause: 'paused', resume: 'resumed' };

export const process = defineStep({
  name: 'process',
  kind: 'action',
  needsController: true,
  description:
    'One of `kill`, `start`, `restart`, `pause` and `resume`, for the controller under test. A kill gives it no time to clean up.',
  examples: ['process: restart', 'process: { do: pause, role: autoscaler }'],
  schema: z.union([action, z.strictObject({ do: action, role: z.enum(ROLES).describe('Which controller.') })]),
  uses: (args) => (typeof args === 'string' ? {} : { role: args.role }),
  describe: (args) =>
    typeof args === 'string' ? `${PAST_TENSE[args]} the controller` : `${PAST_TENSE[args.do]} the ${args.role}`,
});
