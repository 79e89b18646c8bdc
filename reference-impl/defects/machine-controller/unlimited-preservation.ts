import { swap } from './swap.ts';

export const unlimitedPreservation = swap(
  {
    name: 'unlimited-preservation',
    summary: 'Every failure and every request gets a slot, whatever the quota.',
    platforms: ['gardener'],
  },
  {
    assignSlots: (claims) => claims,
  },
);
