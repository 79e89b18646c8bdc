import { listOf } from '../../contract/terms.ts';
import type { Effect } from './context.ts';

export const health: Effect<'health', 'kubelet'> = async ({ machine, ready }, { kubelet }) => {
  for (const one of listOf(machine)) await kubelet.setReady(one, ready);
};
