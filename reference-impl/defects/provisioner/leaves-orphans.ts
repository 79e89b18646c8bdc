import { provisionerDefect } from './provisioner-defect.ts';

export const leavesOrphans = provisionerDefect({
  name: 'leaves-orphans',
  summary: 'Never looks for instances that no claim accounts for.',
  swap: () => ({ adoptOrphans: async () => {} }),
});
