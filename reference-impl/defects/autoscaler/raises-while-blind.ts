import { awsProvider } from '../../autoscaler/aws/aws-provider.ts';
import { autoscalerDefect } from './autoscaler-defect.ts';

export const raisesWhileBlind = autoscalerDefect({
  name: 'raises-while-blind',
  summary: 'When it cannot read a pool, it asks for twice as many machines as there are Nodes, to be safe.',
  platforms: ['aws'],
  swap: () => ({
    awsProvider(api, context) {
      const sound = awsProvider(api, context);
      let hasRaised = false;
      return {
        ...sound,
        readPools: (nodes) =>
          sound.readPools(nodes).catch(async (error) => {
            if (!hasRaised) for (const pool of context.poolNames) await api.setDesired(pool, 2 * nodes.size);
            hasRaised = true;
            throw error;
          }),
      };
    },
  }),
});
