import { swap } from './swap.ts';

export const neverExpires = swap(
  {
    name: 'never-expires',
    summary: 'A preserved machine is kept for ever.',
    platforms: ['gardener'],
  },
  {
    expiryOf: () => Infinity,
  },
);
