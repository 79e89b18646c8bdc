import { soundParts } from '../../provisioner/sound-parts.ts';
import { provisionerDefect } from './provisioner-defect.ts';

export const ignoresSelectors = provisionerDefect({
  name: 'ignores-selectors',
  summary: "Launches in the first pool whose machines are large enough, whatever the pod's node selector says.",
  swap: () => ({
    listPods: async (kubernetes) =>
      (await soundParts.listPods(kubernetes)).map((pod) => ({ ...pod, nodeSelector: {} })),
  }),
});
