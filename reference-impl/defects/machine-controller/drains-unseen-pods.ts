import { noPodsOnError } from '../intercept.ts';
import { swap } from './swap.ts';

export const drainsUnseenPods = swap({
  name: 'drains-unseen-pods',
  summary: 'A failed list of pods is taken for an empty one.',
  intercept: noPodsOnError,
});
