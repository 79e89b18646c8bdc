import { ALL_PLATFORMS, autoscalerDefect } from './autoscaler-defect.ts';

export const givesUpSlowDrain = autoscalerDefect({
  name: 'gives-up-slow-drain',
  summary: 'Gives a drain up after two minutes of refused evictions, though a pod is still stopping.',
  platforms: ALL_PLATFORMS,
  report: 'https://github.com/kubernetes/autoscaler/issues/5273',
  swap: () => ({ isStuck: (_pods, unchangedMs) => unchangedMs >= 2 * 60_000 }),
});
