import { deleteWhenRefused } from '../intercept.ts';
import { provisionerDefect } from './provisioner-defect.ts';

export const deletesRefusedPods = provisionerDefect({
  name: 'deletes-refused-pods',
  summary: 'Reads no disruption budget, and deletes a pod whose eviction is refused.',
  swap: () => ({ listBudgets: async () => [], intercept: deleteWhenRefused }),
});
