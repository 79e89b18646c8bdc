import { azureProvider } from '../../autoscaler/azure/azure-provider.ts';
import { autoscalerDefect } from './autoscaler-defect.ts';

export const trustsAcceptedDelete = autoscalerDefect({
  name: 'trusts-accepted-delete',
  summary:
    'Takes a machine off its own count once the delete is accepted, even if that fails, and scales up from there.',
  platforms: ['azure'],
  report: 'https://github.com/kubernetes/autoscaler/issues/7432',
  swap: () => ({
    azureProvider(api, context) {
      const sound = azureProvider(api, context);
      const accepted = new Set<string>();
      return {
        ...sound,
        async readPools(nodes) {
          const pools = await sound.readPools(nodes);
          for (const pool of pools) {
            const takenForGone = pool.machines.filter(({ id, leaving }) => accepted.has(id) && !leaving);
            for (const machine of takenForGone) machine.leaving = true;
            pool.desired -= takenForGone.length;
          }
          return pools;
        },
        async remove(pool, machine) {
          await sound.remove(pool, machine);
          accepted.add(machine.id);
        },
      };
    },
  }),
});
