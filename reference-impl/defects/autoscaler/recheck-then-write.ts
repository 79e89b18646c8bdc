import { liveInstances } from '../../autoscaler/aws/auto-scaling.ts';
import { autoscalerDefect } from './autoscaler-defect.ts';
import { unprotectedProvider } from './unprotected-provider.ts';

export const recheckThenWrite = autoscalerDefect({
  name: 'recheck-then-write',
  summary: 'Counts the instances again before it withdraws a request, but one can still launch ahead of the write.',
  platforms: ['aws'],
  report: 'https://github.com/kubernetes/autoscaler/issues/10147',
  swap: () => ({
    awsProvider: (api, context) =>
      unprotectedProvider(api, context, async ({ name }) => liveInstances(await api.describeGroup(name)).length),
  }),
});
