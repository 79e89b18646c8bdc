import { soundParts } from '../../autoscaler/parts.ts';
import { ALL_PLATFORMS, autoscalerDefect } from './autoscaler-defect.ts';

export const ignoresStoppingPods = autoscalerDefect({
  name: 'ignores-stopping-pods',
  summary: 'Takes a node for empty as soon as its pods have been asked to stop.',
  platforms: ALL_PLATFORMS,
  swap: () => ({
    drain: (kubernetes, pods) =>
      soundParts.drain(
        kubernetes,
        pods.filter(({ kind }) => kind !== 'terminating'),
      ),
  }),
});
