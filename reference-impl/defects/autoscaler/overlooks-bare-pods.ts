import { parsePods } from '../../autoscaler/pod.ts';
import { ALL_PLATFORMS, autoscalerDefect } from './autoscaler-defect.ts';

export const overlooksBarePods = autoscalerDefect({
  name: 'overlooks-bare-pods',
  summary: 'Does not count pods that have no controller, so it names a busy machine for removal.',
  platforms: ALL_PLATFORMS,
  swap: () => ({
    async listPods(kubernetes) {
      const pods = await kubernetes.listPods();
      return parsePods(pods.filter(({ metadata }) => metadata?.ownerReferences?.length));
    },
  }),
});
