import { ALL_PLATFORMS, autoscalerDefect, swapInProvider } from './autoscaler-defect.ts';

export const raisesAgainOnError = autoscalerDefect({
  name: 'raises-again-on-error',
  summary: 'Takes a raise that ends in an error for one that had no effect, and adds the same number again.',
  platforms: ALL_PLATFORMS,
  swap: () =>
    swapInProvider((sound) => {
      const owed = new Map<string, number>();
      return {
        async raise(pool, size) {
          owed.set(pool.name, size - pool.desired);
          await sound.raise(pool, size);
          owed.delete(pool.name);
        },
        async tidy(pool) {
          const more = owed.get(pool.name);
          if (more) await sound.raise(pool, Math.min(pool.desired + more, pool.max));
          owed.delete(pool.name);
          await sound.tidy(pool);
        },
      };
    }),
});
