import { awsProvider } from '../../autoscaler/aws/aws-provider.ts';
import { autoscalerDefect } from './autoscaler-defect.ts';

export const staleCachedSize = autoscalerDefect({
  name: 'stale-cached-size',
  summary: 'Lowers its cached size in every loop that an instance stays Terminating, then scales up from that.',
  platforms: ['aws'],
  report: 'https://github.com/kubernetes/autoscaler/issues/4095',
  swap: () => ({
    awsProvider(api, context) {
      const sound = awsProvider(api, context);
      const cached = new Map<string, number>();
      return {
        ...sound,
        async readPools(nodes) {
          const pools = await sound.readPools(nodes);
          for (const pool of pools) {
            const lingering = pool.machines.filter((machine) => machine.deleting && machine.node);
            if (lingering.length === 0) cached.delete(pool.name);
            for (const machine of lingering) machine.leaving = false;
            pool.desired = cached.get(pool.name) ?? pool.desired;
          }
          return pools;
        },
        async remove(pool, machine) {
          if (!machine.deleting) await sound.remove(pool, machine);
          cached.set(pool.name, (cached.get(pool.name) ?? pool.desired) - 1);
        },
        spare: async (_pool, machine) => !machine.deleting,
        async raise(pool, size) {
          await api.setDesired(pool.name, size);
          cached.set(pool.name, size);
        },
      };
    },
  }),
});
