import { staying } from '../../autoscaler/provider.ts';
import { autoscalerDefect } from './autoscaler-defect.ts';
import { unprotectedProvider } from './unprotected-provider.ts';

export const withdrawsTwice = autoscalerDefect({
  name: 'withdraws-twice',
  summary: 'Subtracts the shortfall twice when it withdraws an unmet request.',
  platforms: ['aws'],
  swap: () => ({
    awsProvider: (api, context) =>
      unprotectedProvider(api, context, async (pool) => {
        const shortfall = pool.desired - staying(pool).length;
        return pool.desired - 2 * shortfall;
      }),
  }),
});
