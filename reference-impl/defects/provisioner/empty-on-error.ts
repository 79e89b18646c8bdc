import { noPodsOnError } from '../intercept.ts';
import { provisionerDefect } from './provisioner-defect.ts';

export const emptyOnError = provisionerDefect({
  name: 'empty-on-error',
  summary: 'Takes a failed list of pods for an empty one.',
  swap: () => ({ intercept: noPodsOnError }),
});
