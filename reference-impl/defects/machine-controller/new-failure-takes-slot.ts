import { assignSlots } from '../../machine-controller/gardener/preservation-slots.ts';
import { swap } from './swap.ts';

export const newFailureTakesSlot = swap(
  {
    name: 'new-failure-takes-slot',
    summary: 'With the quota full, a preserved machine is deleted to make way for the next failure.',
    platforms: ['gardener'],
  },
  {
    assignSlots: (claims, quota) => assignSlots(claims, claims.length).reverse().slice(0, quota),
  },
);
