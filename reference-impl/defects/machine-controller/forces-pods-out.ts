import { deleteWhenRefused } from '../intercept.ts';
import { swap } from './swap.ts';

export const forcesPodsOut = swap({
  name: 'forces-pods-out',
  summary: 'A pod whose eviction is refused is deleted.',
  intercept: deleteWhenRefused,
});
