import { soundParts } from '../../provisioner/sound-parts.ts';
import { provisionerDefect } from './provisioner-defect.ts';

export const limitPerBatch = provisionerDefect({
  name: 'limit-per-batch',
  summary: 'Checks that a pool has room once for a whole batch of pods, and then launches for all of them.',
  report: 'https://github.com/kubernetes-sigs/karpenter/issues/2915',
  swap: () => ({
    headroomOf: (pool, snapshot) => (soundParts.headroomOf(pool, snapshot) > 0 ? Number.POSITIVE_INFINITY : 0),
  }),
});
