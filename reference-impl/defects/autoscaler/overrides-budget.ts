import { deleteWhenRefused } from '../intercept.ts';
import { ALL_PLATFORMS, autoscalerDefect } from './autoscaler-defect.ts';

export const overridesBudget = autoscalerDefect({
  name: 'overrides-budget',
  summary: 'Reads no disruption budget, and deletes a pod whose eviction is refused.',
  platforms: ALL_PLATFORMS,
  swap: () => ({ listBudgets: async () => [] }),
  intercept: deleteWhenRefused,
});
