import { z } from 'zod';
import { ROLES } from '../../model/event.ts';
import { PROCESS_ACTIONS } from '../running-controller.ts';
import { defineStep } from './step.ts';

const action = z.enum(PROCESS_ACTIONS);
const TOLD = { kill: 'killed', start: 'started', restart: 'restarted', pause: 'paused', resume: 'resumed' };

export const process = defineStep({
  name: 'process',
  kind: 'action',
  needsController: true,
  description:
    'One of `kill`, `start`, `restart`, `pause` and `resume`, for the controller under test. A kill gives it no time to clean up.',
  examples: ['process: restart', 'process: { do: pause, role: autoscaler }'],
  schema: z.union([action, z.strictObject({ do: action, role: z.enum(ROLES).describe('Which controller.') })]),
  uses: (args) => (typeof args === 'string' ? {} : { role: args.role }),
  describe: (args) => (typeof args === 'string' ? `${TOLD[args]} the controller` : `${TOLD[args.do]} the ${args.role}`),
  async perform(args, run) {
    const { do: what, role } = typeof args === 'string' ? { do: args, role: run.contract.role } : args;
    await run.cast.get(role)?.do(what);
  },
});
