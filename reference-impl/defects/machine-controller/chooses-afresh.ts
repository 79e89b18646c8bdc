import { byPolicy } from '../../machine-controller/delete-order.ts';
import type { Machine } from '../../machine-controller/pool.ts';
import { swap } from './swap.ts';

const deletedAt = ({ object: { metadata } }: Machine) =>
  metadata.deletionTimestamp ? Date.parse(metadata.deletionTimestamp) : Infinity;

/**
 * A machine that was made to replace one that is still going comes last. Otherwise each replacement would be deleted as
 * soon as it was made, and hundreds of removals would bury the one that matters.
 */
function tierAmong(machines: readonly Machine[]) {
  const firstDeletion = Math.min(...machines.map(deletedAt));
  return ({ marked, healthy, createdAt }: Machine) =>
    marked ? 0 : createdAt > firstDeletion ? 3 : 1 + Number(healthy);
}

export const choosesAfresh = swap(
  {
    name: 'chooses-afresh',
    summary: 'Victims are chosen anew in each turn, and a machine that is already going gets no priority.',
  },
  {
    deleteOrder(machines, policy) {
      const tier = tierAmong(machines);
      return machines.toSorted((a, b) => tier(a) - tier(b) || byPolicy[policy](a, b));
    },
  },
);
