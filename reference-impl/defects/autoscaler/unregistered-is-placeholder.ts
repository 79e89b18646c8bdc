import { awsProvider } from '../../autoscaler/aws/aws-provider.ts';
import { staying } from '../../autoscaler/provider.ts';
import { autoscalerDefect } from './autoscaler-defect.ts';

export const unregisteredIsPlaceholder = autoscalerDefect({
  name: 'unregistered-is-placeholder',
  summary: 'Takes an instance whose Node is late for one that never launched, and lowers the group for it.',
  platforms: ['aws'],
  swap: () => ({
    awsProvider(api, context) {
      const seenWithoutNode = new Set<string>();
      return {
        ...awsProvider(api, context),
        raise: (pool, size) => api.setDesired(pool.name, size),
        async withdrawUnmet(pool) {
          const unregistered = staying(pool).filter((machine) => !machine.node);
          const late = unregistered.filter(({ id }) => seenWithoutNode.has(id));
          for (const { id } of unregistered) seenWithoutNode.add(id);
          if (late.length === 0) return false;
          await api.setDesired(pool.name, Math.max(staying(pool).length - late.length, pool.min));
          return true;
        },
      };
    },
  }),
});
