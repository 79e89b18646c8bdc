import { ALL_PLATFORMS, autoscalerDefect, swapInProvider } from './autoscaler-defect.ts';

export const needsANodeToCopy = autoscalerDefect({
  name: 'needs-a-node-to-copy',
  summary: 'Learns what a pool offers only from its Nodes, and so never raises an empty one.',
  platforms: ALL_PLATFORMS,
  swap: () =>
    swapInProvider((sound) => ({
      readPools: async (nodes) => (await sound.readPools(nodes)).map((pool) => ({ ...pool, template: undefined })),
    })),
});
