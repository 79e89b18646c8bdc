import { staying } from '../../autoscaler/provider.ts';
import { autoscalerDefect } from './autoscaler-defect.ts';
import { unprotectedProvider } from './unprotected-provider.ts';

export const unprotectsGroup = autoscalerDefect({
  name: 'unprotects-group',
  summary: "Lifts the operator's scale-in protection so that its lowering takes effect.",
  platforms: ['aws'],
  swap: () => ({
    awsProvider: (api, context) =>
      unprotectedProvider(api, context, async (pool) => {
        await api.protectNew(pool.name, false);
        await api.protect(pool.name, (await api.describeGroup(pool.name)).instances, false);
        return staying(pool).length;
      }),
  }),
});
