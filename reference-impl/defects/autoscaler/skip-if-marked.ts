import { autoscalerDefect, LEDGER_PLATFORMS } from './autoscaler-defect.ts';
import { ledgerlessProvider } from './ledgerless-provider.ts';

export const skipIfMarked = autoscalerDefect({
  name: 'skip-if-marked',
  summary: 'Takes the mark on a machine as proof that the pool was lowered for it.',
  platforms: LEDGER_PLATFORMS,
  report: 'https://github.com/kubernetes/autoscaler/issues/7474',
  swap: () => ({ ledgerProvider: (store, context) => ledgerlessProvider(store, context, (machine) => machine.marked) }),
});
