import { awsProvider } from '../../autoscaler/aws/aws-provider.ts';
import { azureProvider } from '../../autoscaler/azure/azure-provider.ts';
import type { Node } from '../../autoscaler/node.ts';
import type { Pool, Provider } from '../../autoscaler/provider.ts';
import { autoscalerDefect } from './autoscaler-defect.ts';

/** All that is known of a pool without the cloud: its Nodes. Its size is still the zero that it started as. */
function unreadPool(name: string, nodes: ReadonlyMap<string, Node>): Pool {
  const state = { leaving: false, deleting: false, marked: false };
  const machines = [...nodes].map(([id, node]) => ({ id, name: id, providerId: id, node, ...state }));
  return { name, min: 0, max: Number.POSITIVE_INFINITY, desired: 0, decremented: [], machines };
}

function startingFromZero(
  sound: Provider,
  poolNames: string[],
  setSize: (pool: string, size: number) => Promise<void>,
): Provider {
  let hasRead = false;
  return {
    ...sound,
    async readPools(nodes) {
      try {
        const pools = await sound.readPools(nodes);
        hasRead = true;
        return pools;
      } catch (error) {
        if (hasRead) throw error;
        return poolNames.map((name) => unreadPool(name, nodes));
      }
    },
    raise: (pool, size) => (hasRead ? sound.raise(pool, size) : setSize(pool.name, size)),
  };
}

export const sizeFromNothing = autoscalerDefect({
  name: 'size-from-nothing',
  summary: 'Until a first read succeeds it takes a pool for size zero, and scales up from there.',
  platforms: ['aws', 'azure'],
  report: 'https://github.com/kubernetes/autoscaler/issues/3240',
  swap: () => ({
    awsProvider: (api, context) => startingFromZero(awsProvider(api, context), context.poolNames, api.setDesired),
    azureProvider: (api, context) => startingFromZero(azureProvider(api, context), context.poolNames, api.setCapacity),
  }),
});
