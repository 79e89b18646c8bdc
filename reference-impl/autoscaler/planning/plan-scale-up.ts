import type { Node } from '../node.ts';
import type { Pod } from '../pod.ts';
import { type Machine, type Pool, staying } from '../provider.ts';
import { type Offer, planLaunches } from './plan-launches.ts';
import { type Bin, binOf, createRoom } from './room.ts';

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

/** The new size of each pool that must grow. */
export function planScaleUp(
  pools: Pool[],
  nodes: Node[],
  pending: Pod[],
  isBackedOff: (pool: string) => boolean,
): Map<Pool, number> {
  if (pending.length === 0) return new Map();
  const offers = pools.flatMap((pool): Offer<Pool>[] => {
    const template = templateOf(pool);
    if (!template) return [];
    const machines = staying(pool);
    const [expected, headroom] = isBackedOff(pool.name)
      ? [machines.length, 0]
      : [pool.desired, pool.max - pool.desired];
    return [{ pool, template, upcoming: expected - machines.filter(hasArrived).length, headroom }];
  });
  const launches = planLaunches(createRoom(nodes), offers, pending);
  return new Map([...launches].map(([pool, count]) => [pool, pool.desired + count]));
}
