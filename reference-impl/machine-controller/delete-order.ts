import type { DeletePolicy, Machine } from './pool.ts';

export type DeleteOrder = (machines: Machine[], policy: DeletePolicy) => Machine[];

type Comparison = (a: Machine, b: Machine) => number;

export const byName: Comparison = (a, b) => Number(a.name > b.name) - Number(a.name < b.name);

export const byPolicy: Record<DeletePolicy, Comparison> = {
  Oldest: (a, b) => a.createdAt - b.createdAt || byName(a, b),
  Newest: (a, b) => b.createdAt - a.createdAt || byName(a, b),
  // Generated names are as good as random, and unlike a dice roll they give the same answer after a restart.
  Random: byName,
};

/** No two reasons share a tier: a machine that is already going must never lose its place to another. */
function tier({ deleting, marked, healthy }: Machine): number {
  if (deleting) return 0;
  if (marked) return 1;
  return healthy ? 3 : 2;
}

/** Sorts machines in the order of their removal: already deleting, then marked, then unhealthy, then by the pool's policy. */
export const deleteOrder: DeleteOrder = (machines, policy) =>
  machines.toSorted((a, b) => tier(a) - tier(b) || byPolicy[policy](a, b));
