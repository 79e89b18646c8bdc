import { soundParts } from '../../provisioner/sound-parts.ts';
import { provisionerDefect } from './provisioner-defect.ts';

export const waitsForDeadInstance = provisionerDefect({
  name: 'waits-for-dead-instance',
  summary: 'Believes that an instance exists for as long as pods are stopping on its Node.',
  report: 'https://github.com/aws/karpenter-provider-aws/issues/9226',
  swap: () => ({
    hasEnded: (machine) =>
      soundParts.hasEnded(machine) && !machine.node?.pods.some(({ kind }) => kind === 'terminating'),
  }),
});
