import type { Node } from '../node.ts';
import type { Pod } from '../pod.ts';
import { type Machine, type Pool, staying } from '../provider.ts';
import { type Bin, binOf, createRoom, fits } from './room.ts';

/** What a new node of the pool would offer, going by one that it has, or else by what the pool says of itself. */
function templateOf(pool: Pool): Bin | undefined {
  // A taint that only some of the nodes have was put there by hand, and a new node would not have it.
  const [node] = pool.machines
    .flatMap(({ node }) => (node?.ready ? [node] : []))
    .sort((a, b) => a.taints.length - b.taints.length);
  if (!node) return pool.template && binOf(pool.template, []);
  const { 'kubernetes.io/hostname': _, ...labels } = node.labels;
  const daemons = node.pods.filter((pod) => pod.kind === 'daemon');
  return binOf({ ...node, labels }, daemons);
}

/** Whether the machine has finished starting. A young Node that is not ready but has pods did start, and broke. */
function hasArrived({ node }: Machine): boolean {
  return node !== undefined && (!node.starting || node.pods.some((pod) => pod.kind !== 'daemon'));
}

/** The new size of each pool that must grow. A pod goes to the first pool that it fits. */
export function planScaleUp(
  pools: Pool[],
  nodes: Node[],
  pending: Pod[],
  isBackedOff: (pool: string) => boolean,
): Map<Pool, number> {
  const sizes = new Map<Pool, number>();
  if (pending.length === 0) return sizes;
  const room = createRoom(nodes);
  const offers: { pool: Pool; template: Bin }[] = [];

  for (const pool of pools) {
    const template = templateOf(pool);
    if (!template) continue;
    const machines = staying(pool);
    const expected = isBackedOff(pool.name) ? machines.length : pool.desired;
    for (let count = machines.filter(hasArrived).length; count < expected; count++) room.add({ ...template });
    if (!isBackedOff(pool.name)) offers.push({ pool, template });
  }

  const sizeOf = (pool: Pool) => sizes.get(pool) ?? pool.desired;
  for (const pod of pending) {
    if (room.place(pod)) continue;
    const offer = offers.find(({ pool, template }) => sizeOf(pool) < pool.max && fits(pod, template));
    if (!offer) continue;
    sizes.set(offer.pool, sizeOf(offer.pool) + 1);
    room.add({ ...offer.template });
    room.place(pod);
  }
  return sizes;
}
