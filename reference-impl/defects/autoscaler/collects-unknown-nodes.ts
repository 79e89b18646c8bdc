import { connectKubernetes } from '../../autoscaler/kubernetes.ts';
import type { Pool } from '../../autoscaler/provider.ts';
import { ALL_PLATFORMS, autoscalerDefect, swapInProvider } from './autoscaler-defect.ts';

export const collectsUnknownNodes = autoscalerDefect({
  name: 'collects-unknown-nodes',
  summary: 'Deletes each Node whose machine was not in the last list that it could read.',
  platforms: ALL_PLATFORMS,
  swap: (environment) =>
    swapInProvider((sound) => {
      let last: Pool[] | undefined;
      return {
        async readPools(nodes) {
          try {
            last = await sound.readPools(nodes);
            return last;
          } finally {
            const known = last?.flatMap(({ machines }) => machines.map(({ providerId }) => providerId));
            for (const { name, providerId } of nodes.values()) {
              if (known && !known.includes(providerId))
                await connectKubernetes(environment).call('DELETE', `/api/v1/nodes/${name}`);
            }
          }
        },
      };
    }),
});
