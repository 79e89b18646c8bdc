import { parsePods } from '../../autoscaler/pod.ts';
import { provisionerDefect } from './provisioner-defect.ts';

export const ignoresDoNotDisrupt = provisionerDefect({
  name: 'ignores-do-not-disrupt',
  summary: 'Does not read the annotation that protects a pod from eviction.',
  swap: () => ({
    async listPods(kubernetes) {
      const pods = await kubernetes.listPods();
      return parsePods(pods.map((pod) => ({ ...pod, metadata: { ...pod.metadata, annotations: {} } })));
    },
  }),
});
