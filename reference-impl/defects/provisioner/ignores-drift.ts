import { provisionerDefect } from './provisioner-defect.ts';

export const ignoresDrift = provisionerDefect({
  name: 'ignores-drift',
  summary: "Never compares a machine with its pool's template.",
  swap: () => ({ isDrifted: () => false }),
});
