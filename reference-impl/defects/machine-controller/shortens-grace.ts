import { evictWithShortGrace } from '../intercept.ts';
import { swap } from './swap.ts';

export const shortensGrace = swap({
  name: 'shortens-grace',
  summary: 'Pods are evicted with five seconds of grace, whatever they ask for.',
  intercept: evictWithShortGrace,
});
