import { liveInstances } from '../../autoscaler/aws/auto-scaling.ts';
import { autoscalerDefect } from './autoscaler-defect.ts';
import { unprotectedProvider } from './unprotected-provider.ts';

export const unprotectsGroup = autoscalerDefect({
  name: 'unprotects-group',
  summary: "Lifts the operator's scale-in protection so that its lowering takes effect.",
  platforms: ['aws'],
  swap: () => ({
    awsProvider: (api, context) =>
      unprotectedProvider(api, context, async ({ name }) => {
        await api.protectNew(name, false);
        const live = liveInstances(await api.describeGroup(name));
        await api.protect(name, live, false);
        return live.length;
      }),
  }),
});
