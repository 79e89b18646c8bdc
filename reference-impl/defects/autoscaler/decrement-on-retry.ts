import { autoscalerDefect, LEDGER_PLATFORMS } from './autoscaler-defect.ts';
import { ledgerlessProvider } from './ledgerless-provider.ts';

export const decrementOnRetry = autoscalerDefect({
  name: 'decrement-on-retry',
  summary: 'Lowers the pool again each time it retries the removal of one machine.',
  platforms: LEDGER_PLATFORMS,
  report: 'https://github.com/kubernetes/autoscaler/issues/7474',
  swap: () => ({ ledgerProvider: (store, context) => ledgerlessProvider(store, context, () => false) }),
});
