import { isIdle } from '../../autoscaler/planning/plan-scale-down.ts';
import { soundParts } from '../../provisioner/sound-parts.ts';
import { provisionerDefect } from './provisioner-defect.ts';

export const oneReplacementForAll = provisionerDefect({
  name: 'one-replacement-for-all',
  summary: 'Waits for the first replacement, and then drains every drifted machine.',
  swap() {
    let hasReplacement = false;
    return {
      allowanceOf(pool, machines) {
        hasReplacement = machines.some((one) => !soundParts.isDrifted(pool, one.claim) && !soundParts.isLaunching(one));
        return Math.min(soundParts.allowanceOf(pool, machines), hasReplacement ? machines.length : 1);
      },
      vacate: (room, node) => room.vacate(node) || (hasReplacement && !isIdle(node)),
    };
  },
});
