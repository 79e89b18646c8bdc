import { deleteOrder } from '../../machine-controller/delete-order.ts';
import { swap } from './swap.ts';

const REVERSED = { Oldest: 'Newest', Newest: 'Oldest', Random: 'Random' } as const;

export const reversedAge = swap(
  {
    name: 'reversed-age',
    summary: 'Oldest takes the newest machine, and Newest the oldest.',
  },
  {
    deleteOrder: (machines, policy) => deleteOrder(machines, REVERSED[policy]),
  },
);
