import { noPodsOnError } from '../intercept.ts';
import { ALL_PLATFORMS, autoscalerDefect } from './autoscaler-defect.ts';

export const takesErrorForEmpty = autoscalerDefect({
  name: 'takes-error-for-empty',
  summary: 'Takes a failed list of pods for an empty one.',
  platforms: ALL_PLATFORMS,
  intercept: noPodsOnError,
});
