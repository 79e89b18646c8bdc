import { byName, byPolicy } from '../../machine-controller/delete-order.ts';
import type { Machine } from '../../machine-controller/pool.ts';
import { swap } from './swap.ts';

const isUrgent = ({ deleting, marked, healthy }: Machine) => deleting || marked || !healthy;

export const equalPriority = swap(
  {
    name: 'equal-priority',
    summary: 'Deleting, marked and unhealthy machines share one priority, and the name breaks the tie.',
    report: 'https://github.com/kubernetes-sigs/cluster-api/issues/9334',
  },
  {
    deleteOrder: (machines, policy) => [
      ...machines.filter(isUrgent).sort(byName),
      ...machines.filter((machine) => !isUrgent(machine)).sort(byPolicy[policy]),
    ],
  },
);
