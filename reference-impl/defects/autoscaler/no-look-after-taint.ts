import { ALL_PLATFORMS, autoscalerDefect } from './autoscaler-defect.ts';

export const noLookAfterTaint = autoscalerDefect({
  name: 'no-look-after-taint',
  summary: 'Drains by the list of pods that it read before it tainted the node.',
  platforms: ALL_PLATFORMS,
  report: 'https://github.com/kubernetes/autoscaler/issues/3886',
  swap: () => ({ podsAfterTaint: async (_list, planned) => planned }),
});
