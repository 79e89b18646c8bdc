import { namedForDeletion } from '../../machine-controller/gardener/named-deletions.ts';
import { isLive, machinesOf } from '../../machine-controller/pool.ts';
import { swap } from './swap.ts';

export const forgetsNamedMachine = swap(
  {
    name: 'forgets-named-machine',
    summary: 'A machine that the autoscaler named goes only if the pool is still too large when the controller looks.',
    platforms: ['gardener'],
    report: 'https://github.com/gardener/machine-controller-manager/issues/1085',
  },
  {
    namedForDeletion: (pool) => (machinesOf(pool).filter(isLive).length > pool.desired ? namedForDeletion(pool) : []),
  },
);
