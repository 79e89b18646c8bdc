import { staying } from '../../autoscaler/provider.ts';
import { autoscalerDefect } from './autoscaler-defect.ts';
import { unprotectedProvider } from './unprotected-provider.ts';

export const stalePlaceholderCount = autoscalerDefect({
  name: 'stale-placeholder-count',
  summary: 'Withdraws an unmet request by an old count of instances, missing one that has launched since.',
  platforms: ['aws'],
  report: 'https://github.com/kubernetes/autoscaler/issues/5829',
  swap: () => ({
    awsProvider: (api, context) => unprotectedProvider(api, context, async (pool) => staying(pool).length),
  }),
});
