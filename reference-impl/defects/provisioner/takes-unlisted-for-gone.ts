import { soundParts } from '../../provisioner/sound-parts.ts';
import { provisionerDefect } from './provisioner-defect.ts';

export const takesUnlistedForGone = provisionerDefect({
  name: 'takes-unlisted-for-gone',
  summary: "Gives up a machine that the cloud's list leaves out, unless its Node is Ready.",
  swap: () => ({
    isLost: (machine, now) => soundParts.isLost(machine, now) || (!machine.instance && !machine.node?.ready),
  }),
});
