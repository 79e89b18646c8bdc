import { byPolicy } from '../../machine-controller/delete-order.ts';
import type { Machine } from '../../machine-controller/pool.ts';
import { swap } from './swap.ts';

const tier = ({ marked, healthy }: Machine) => (marked ? 0 : 1 + Number(healthy));

export const choosesAfresh = swap(
  {
    name: 'chooses-afresh',
    summary: 'Victims are chosen anew in each turn, and a machine that is already going gets no priority.',
  },
  {
    deleteOrder: (machines, policy) => machines.toSorted((a, b) => tier(a) - tier(b) || byPolicy[policy](a, b)),
  },
);
