import { isTainted, type Node } from '../node.ts';
import type { Pod } from '../pod.ts';
import { type Machine, type Pool, staying } from '../provider.ts';
import { createRoom, utilisation } from './room.ts';

const IDLE_BELOW = 0.5;

export interface Removal {
  pool: Pool;
  machine: Machine;
  node: Node;
}

/** The machines that have a Node and are not yet leaving. One with no Node is never a candidate. */
export function candidatesOf(pool: Pool): Removal[] {
  return staying(pool).flatMap((machine) => (machine.node ? [{ pool, machine, node: machine.node }] : []));
}

export function mayBeDrained(node: Node): boolean {
  return node.ready && !node.scaleDownDisabled && !node.pods.some((pod) => pod.kind === 'pinned');
}

export const isIdle = (node: Node): boolean => mayBeDrained(node) && utilisation(node) < IDLE_BELOW;

/** Removals that can all be made together: every pod has somewhere to go, and no pool falls below its minimum. */
export function planScaleDown(
  pools: Pool[],
  nodes: Node[],
  pending: Pod[],
  mustStay: (node: Node) => boolean,
): Removal[] {
  const begunFirst = (a: Removal, b: Removal) => Number(isTainted(b.node)) - Number(isTainted(a.node));
  const idle = pools
    .flatMap(candidatesOf)
    .filter(({ node }) => isIdle(node) && !mustStay(node))
    .sort((a, b) => begunFirst(a, b) || a.node.pods.length - b.node.pods.length);
  if (idle.length === 0) return [];

  const room = createRoom(nodes);
  for (const pod of pending) room.place(pod);
  const aboveMin = new Map(pools.map((pool) => [pool, Math.min(pool.desired, staying(pool).length) - pool.min]));

  return idle.filter(({ pool, node }) => {
    const allowance = aboveMin.get(pool) ?? 0;
    if (allowance <= 0 || !room.vacate(node)) return false;
    aboveMin.set(pool, allowance - 1);
    return true;
  });
}
