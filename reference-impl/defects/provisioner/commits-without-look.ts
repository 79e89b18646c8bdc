import { provisionerDefect } from './provisioner-defect.ts';

export const commitsWithoutLook = provisionerDefect({
  name: 'commits-without-look',
  summary: 'Deletes a claim by the list of pods that it read before it tainted the Node.',
  report: 'https://github.com/kubernetes-sigs/karpenter/issues/651',
  swap: () => ({ podsAfterTaint: async (_list, planned) => planned }),
});
