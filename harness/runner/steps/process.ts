import { aimsByLease } from '../../contract/steps/process.ts';
import { Halt } from '../barriers/waiting.ts';
import type { Effect } from './context.ts';

export const process: Effect<'process', 'role' | 'controllers' | 'barriers'> = async (
  args,
  { role, controllers, barriers },
) => {
  const { do: action, role: whose = role, replica } = typeof args === 'string' ? { do: args } : args;
  const controller = controllers.get(whose);
  if (aimsByLease(args) && !(await barriers.until(() => controller?.leader !== undefined)))
    throw new Halt('stuck', `No replica of the ${whose} took a Lease, so it has no ${replica}.`);
  await controller?.do(action, replica);
};
