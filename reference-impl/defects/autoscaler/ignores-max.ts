import { autoscalerDefect, LEDGER_PLATFORMS, swapInStore } from './autoscaler-defect.ts';

/** This defect does not exist on AWS, which enforces a group's limits itself. */
export const ignoresMax = autoscalerDefect({
  name: 'ignores-max',
  summary: 'Raises a pool above its maximum.',
  platforms: LEDGER_PLATFORMS,
  swap: () =>
    swapInStore((sound) => ({
      async readPool(name) {
        const pool = await sound.readPool(name);
        return pool && { ...pool, max: Number.POSITIVE_INFINITY };
      },
    })),
});
