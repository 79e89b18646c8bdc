import { provisionerDefect } from './provisioner-defect.ts';

export const forgetsLaunching = provisionerDefect({
  name: 'forgets-launching',
  summary: 'Counts no room on machines that have yet to join, and so launches again for the same pods.',
  swap: () => ({ isLaunching: () => false }),
});
