import { byPolicy } from '../../machine-controller/delete-order.ts';
import type { Machine } from '../../machine-controller/pool.ts';
import { swap } from './swap.ts';

const tier = ({ deleting, marked }: Machine) => (deleting ? 0 : 2 - Number(marked));

export const ignoresHealth = swap(
  {
    name: 'ignores-health',
    summary: 'Health plays no part in the choice of a victim.',
  },
  {
    deleteOrder: (machines, policy) => machines.toSorted((a, b) => tier(a) - tier(b) || byPolicy[policy](a, b)),
  },
);
