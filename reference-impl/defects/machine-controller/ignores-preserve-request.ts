import { wishOf } from '../../machine-controller/gardener/preservation-slots.ts';
import { swap } from './swap.ts';

export const ignoresPreserveRequest = swap(
  {
    name: 'ignores-preserve-request',
    summary: "An operator's request to keep a machine is not read.",
    platforms: ['gardener'],
  },
  {
    wishOf: (machine) => (wishOf(machine) === 'release' ? 'release' : undefined),
  },
);
