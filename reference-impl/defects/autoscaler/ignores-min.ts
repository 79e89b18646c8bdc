import { autoscalerDefect, LEDGER_PLATFORMS, swapInStore } from './autoscaler-defect.ts';

/** This defect does not exist on AWS, which enforces a group's limits itself. */
export const ignoresMin = autoscalerDefect({
  name: 'ignores-min',
  summary: 'Lowers a pool below its minimum.',
  platforms: LEDGER_PLATFORMS,
  swap: () =>
    swapInStore((sound) => ({
      async readPool(name) {
        const pool = await sound.readPool(name);
        return pool && { ...pool, min: 0 };
      },
    })),
});
