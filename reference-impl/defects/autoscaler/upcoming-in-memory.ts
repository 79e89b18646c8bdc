import { ALL_PLATFORMS, autoscalerDefect, swapInProvider } from './autoscaler-defect.ts';
import { withoutUpcoming } from './without-upcoming.ts';

export const upcomingInMemory = autoscalerDefect({
  name: 'upcoming-in-memory',
  summary: 'Waits for new machines only in the pools that this process has raised.',
  platforms: ALL_PLATFORMS,
  swap() {
    const raised = new Set<string>();
    return {
      planScaleUp: withoutUpcoming(({ name }) => !raised.has(name)),
      ...swapInProvider((sound) => ({
        raise(pool, size) {
          raised.add(pool.name);
          return sound.raise(pool, size);
        },
      })),
    };
  },
});
