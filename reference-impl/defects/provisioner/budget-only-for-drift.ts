import { soundParts } from '../../provisioner/sound-parts.ts';
import { provisionerDefect } from './provisioner-defect.ts';

export const budgetOnlyForDrift = provisionerDefect({
  name: 'budget-only-for-drift',
  summary: "Keeps to a pool's budget while machines have drifted, but not when it consolidates.",
  swap: () => ({
    allowanceOf: (pool, machines) =>
      machines.some(({ claim }) => soundParts.isDrifted(pool, claim))
        ? soundParts.allowanceOf(pool, machines)
        : machines.length,
  }),
});
