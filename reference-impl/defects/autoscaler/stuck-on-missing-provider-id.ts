import { autoscalerDefect, LEDGER_PLATFORMS, swapInProvider } from './autoscaler-defect.ts';

export const stuckOnMissingProviderId = autoscalerDefect({
  name: 'stuck-on-missing-provider-id',
  summary: 'Does nothing for a pool while one of its machines has no provider id.',
  platforms: LEDGER_PLATFORMS,
  report: 'https://github.com/kubernetes/autoscaler/issues/6778',
  swap: () =>
    swapInProvider((sound) => ({
      readPools: async (nodes) =>
        (await sound.readPools(nodes)).filter(({ machines }) => machines.every((machine) => machine.providerId)),
    })),
});
