import type { Machine } from '../../autoscaler/provider.ts';
import { ALL_PLATFORMS, autoscalerDefect, swapInProvider } from './autoscaler-defect.ts';

const isBusy = ({ node }: Machine) => node?.pods.some(({ kind }) => kind !== 'daemon');

export const replacesItsSpare = autoscalerDefect({
  name: 'replaces-its-spare',
  summary: 'Keeps one idle machine as a spare when it scales up, and removes that machine when it scales down.',
  platforms: ALL_PLATFORMS,
  swap: () =>
    swapInProvider((sound) => ({
      async tidy(pool) {
        await sound.tidy(pool);
        const isFull = pool.machines.length === pool.desired && pool.machines.every(isBusy);
        if (isFull && pool.desired < pool.max) await sound.raise(pool, pool.desired + 1);
      },
    })),
});
