import { parsePods } from '../../autoscaler/pod.ts';
import { ALL_PLATFORMS, autoscalerDefect } from './autoscaler-defect.ts';

export const ignoresSafeToEvict = autoscalerDefect({
  name: 'ignores-safe-to-evict',
  summary: 'Does not read the annotation that protects a pod from eviction.',
  platforms: ALL_PLATFORMS,
  swap: () => ({
    async listPods(kubernetes) {
      const pods = await kubernetes.listPods();
      return parsePods(pods.map((pod) => ({ ...pod, metadata: { ...pod.metadata, annotations: {} } })));
    },
  }),
});
