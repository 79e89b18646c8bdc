import { statusOf } from '../../machine-controller/gardener/objects.ts';
import { nextPhase } from '../../machine-controller/gardener/phases.ts';
import { swap } from './swap.ts';

export const neverRecovers = swap(
  {
    name: 'never-recovers',
    summary: 'A machine that was Unknown once goes on to Failed, even if its Node comes back.',
    platforms: ['gardener'],
  },
  {
    nextPhase(machine, now) {
      const unknown = statusOf(machine.object).phase === 'Unknown';
      return nextPhase(unknown ? { ...machine, node: undefined } : machine, now);
    },
  },
);
