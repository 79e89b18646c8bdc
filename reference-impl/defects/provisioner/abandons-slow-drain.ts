import { provisionerDefect } from './provisioner-defect.ts';

export const abandonsSlowDrain = provisionerDefect({
  name: 'abandons-slow-drain',
  summary: 'Gives a drain up after two minutes of refused evictions, though a pod is still stopping.',
  swap: () => ({ isStuck: (_pods, unchangedMs) => unchangedMs >= 2 * 60_000 }),
});
