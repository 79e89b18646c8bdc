import { wishOf } from '../../machine-controller/gardener/preservation-slots.ts';
import { swap } from './swap.ts';

export const ignoresRelease = swap(
  {
    name: 'ignores-release',
    summary: 'Setting the preservation annotation to false does nothing.',
    platforms: ['gardener'],
  },
  {
    wishOf: (machine) => (wishOf(machine) === 'keep' ? 'keep' : undefined),
  },
);
