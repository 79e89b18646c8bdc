import { awsProvider } from '../../autoscaler/aws/aws-provider.ts';
import { autoscalerDefect, LEDGER_PLATFORMS, swapInStore } from './autoscaler-defect.ts';

export const lowersWithoutNaming = autoscalerDefect({
  name: 'lowers-without-naming',
  summary: 'Drains one node, then lowers the pool and lets the platform choose which machine goes.',
  platforms: ['aws', ...LEDGER_PLATFORMS],
  swap: () => ({
    ...swapInStore(({ machines }) => ({ machines: { ...machines, mark: async () => {}, delete: async () => {} } })),
    awsProvider: (api, context) => ({
      ...awsProvider(api, context),
      remove: async ({ name }) => api.setDesired(name, (await api.describeGroup(name)).desired - 1),
    }),
  }),
});
