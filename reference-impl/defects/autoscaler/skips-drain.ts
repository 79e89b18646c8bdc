import { ALL_PLATFORMS, autoscalerDefect } from './autoscaler-defect.ts';

export const skipsDrain = autoscalerDefect({
  name: 'skips-drain',
  summary: 'Removes a machine without evicting its pods.',
  platforms: ALL_PLATFORMS,
  swap: () => ({ drain: async () => 'empty' }),
});
