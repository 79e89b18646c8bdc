import { isLive } from '../../machine-controller/pool.ts';
import { swap } from './swap.ts';

export const replacesPreserved = swap(
  {
    name: 'replaces-preserved',
    summary: 'A preserved machine is not counted as a replica, so another is created beside it.',
    platforms: ['gardener'],
  },
  {
    countsAsReplica: (machine) => isLive(machine) && !machine.preserved,
  },
);
