import { podsToDrain } from '../../machine-controller/drain.ts';
import { swap } from './swap.ts';

export const preservesUndrained = swap(
  {
    name: 'preserves-undrained',
    summary: 'Pods are left on a preserved machine.',
    platforms: ['gardener'],
  },
  {
    podsToDrain: (machine) => (machine.preserved ? [] : podsToDrain(machine)),
  },
);
