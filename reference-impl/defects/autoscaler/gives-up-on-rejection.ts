import { ALL_PLATFORMS, autoscalerDefect, swapInProvider } from './autoscaler-defect.ts';

export const givesUpOnRejection = autoscalerDefect({
  name: 'gives-up-on-rejection',
  summary: 'Never retries a removal that failed, and leaves its mark and taint behind.',
  platforms: ALL_PLATFORMS,
  swap: () =>
    swapInProvider((sound) => {
      const tried = new Set<string>();
      return {
        async remove(pool, machine) {
          if (tried.has(machine.id)) return;
          tried.add(machine.id);
          await sound.remove(pool, machine);
          tried.delete(machine.id);
        },
      };
    }),
});
