import { deleteOrder } from '../../machine-controller/delete-order.ts';
import type { Machine } from '../../machine-controller/pool.ts';
import { swap } from './swap.ts';

const tier = ({ deleting, healthy }: Machine) => (deleting ? 0 : 1 + Number(healthy));

export const unhealthyBeforeMarked = swap(
  {
    name: 'unhealthy-before-marked',
    summary: 'An unhealthy machine goes before one that was marked for deletion.',
  },
  {
    deleteOrder: (machines, policy) => deleteOrder(machines, policy).sort((a, b) => tier(a) - tier(b)),
  },
);
