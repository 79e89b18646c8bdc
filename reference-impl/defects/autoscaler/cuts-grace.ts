import { evictWithShortGrace } from '../intercept.ts';
import { ALL_PLATFORMS, autoscalerDefect } from './autoscaler-defect.ts';

export const cutsGrace = autoscalerDefect({
  name: 'cuts-grace',
  summary: 'Evicts pods with five seconds of grace, whatever they ask for.',
  platforms: ALL_PLATFORMS,
  intercept: evictWithShortGrace,
});
