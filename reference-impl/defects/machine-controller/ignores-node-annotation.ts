import { wishOf } from '../../machine-controller/gardener/preservation-slots.ts';
import { swap } from './swap.ts';

export const ignoresNodeAnnotation = swap(
  {
    name: 'ignores-node-annotation',
    summary: 'The preservation annotation is read from the Machine only, not from its Node.',
    platforms: ['gardener'],
  },
  {
    wishOf: (machine) => wishOf({ ...machine, node: undefined }),
  },
);
