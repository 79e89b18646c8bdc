import { autoscalerDefect, swapInStore } from './autoscaler-defect.ts';

export const lowersDuringRollout = autoscalerDefect({
  name: 'lowers-during-rollout',
  summary: 'Lowers a pool in the middle of a rollout, when the deployment may shrink another set.',
  platforms: ['cluster-api', 'gardener'],
  report: 'https://github.com/kubernetes/autoscaler/issues/8494',
  swap: () => swapInStore(() => ({ isRollingOut: async () => false })),
});
