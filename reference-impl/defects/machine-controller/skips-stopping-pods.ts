import { podsToDrain } from '../../machine-controller/drain.ts';
import { swap } from './swap.ts';

export const skipsStoppingPods = swap(
  {
    name: 'skips-stopping-pods',
    summary: 'A machine is terminated as soon as its pods have been asked to stop.',
  },
  { podsToDrain: (machine) => podsToDrain(machine).filter(({ metadata }) => !metadata.deletionTimestamp) },
);
