import { staying } from '../../autoscaler/provider.ts';
import { autoscalerDefect } from './autoscaler-defect.ts';
import { unprotectedProvider } from './unprotected-provider.ts';

export const withdrawsWholeRequest = autoscalerDefect({
  name: 'withdraws-whole-request',
  summary: 'Goes back to the size before the scale-up, though some of the instances did launch.',
  platforms: ['aws'],
  swap: () => ({
    awsProvider(api, context) {
      const sizeBefore = new Map<string, number>();
      const provider = unprotectedProvider(
        api,
        context,
        async (pool) => sizeBefore.get(pool.name) ?? staying(pool).length,
      );
      return {
        ...provider,
        raise(pool, size) {
          sizeBefore.set(pool.name, pool.desired);
          return provider.raise(pool, size);
        },
      };
    },
  }),
});
