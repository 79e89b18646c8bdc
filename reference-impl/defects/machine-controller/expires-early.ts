import { statusOf } from '../../machine-controller/gardener/objects.ts';
import { expiryOf } from '../../machine-controller/gardener/preservation-slots.ts';
import { swap } from './swap.ts';

export const expiresEarly = swap(
  {
    name: 'expires-early',
    summary: 'A preserved machine is deleted when half of its time is up.',
    platforms: ['gardener'],
  },
  {
    expiryOf(machine) {
      const failedAt = Date.parse(statusOf(machine.object).lastUpdateTime ?? '');
      return machine.preserved ? (failedAt + expiryOf(machine)) / 2 : Infinity;
    },
  },
);
