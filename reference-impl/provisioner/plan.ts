import { isTainted, type Node } from '../autoscaler/node.ts';
import { type Offer, planLaunches } from '../autoscaler/planning/plan-launches.ts';
import { isIdle, mayBeDrained } from '../autoscaler/planning/plan-scale-down.ts';
import { binOf, createRoom } from '../autoscaler/planning/room.ts';
import type { Context } from './context.ts';
import type { Claim, Pool } from './objects.ts';
import { isClosed, type Machine, machinesOf, type Snapshot } from './snapshot.ts';

export interface Removal {
  claim: Claim;
  node: Node;
}

export interface Plan {
  /** How many new claims each pool gets. */
  launches: Map<Pool, number>;
  /** Machines whose pods all have room on Nodes that are open now. */
  removals: Removal[];
}

/** Whether a machine has yet to take pods. A young Node that is not ready but has pods did start, and broke. */
export function isLaunching({ claim, node }: Machine): boolean {
  if (claim.deleting) return false;
  return !node || isClosed(node) || (node.starting && node.pods.every(({ kind }) => kind === 'daemon'));
}

/** Every claim counts, launched or not, and so does every instance that has none. */
export function headroomOf(pool: Pool, snapshot: Snapshot): number {
  const orphans = snapshot.orphans.filter((instance) => instance.pool === pool.name);
  return pool.limit - machinesOf(pool, snapshot).length - orphans.length;
}

/** A claim keeps the labels of the template that it was made from. */
export function isDrifted({ template }: Pool, claim: Claim): boolean {
  return Object.entries(template?.labels ?? {}).some(([key, value]) => claim.source.metadata.labels?.[key] !== value);
}

/** How many more machines may begin to leave. Those that have begun are read from the cluster, so a restart forgets none. */
export function allowanceOf(pool: Pool, machines: Machine[]): number {
  const leaving = machines.filter(({ claim, node }) => claim.deleting || isTainted(node));
  return pool.maxDisrupted(machines.length) - leaving.length;
}

/**
 * Decides one loop's launches and removals from the snapshot alone. A drifted machine whose pods have no room yet is not
 * touched. Its pods count as demand instead, and a later loop finds room for them on the replacement.
 */
export function makePlan(
  { parts, outOfCapacity }: Context,
  snapshot: Snapshot,
  mustStay: (node: Node) => boolean,
): Plan {
  const { pools, nodes } = snapshot;
  const leaving = new Set(snapshot.machines.flatMap(({ claim, node }) => (claim.deleting && node ? [node] : [])));
  const room = createRoom(nodes.filter((node) => !leaving.has(node) && !isClosed(node)));
  const demand = snapshot.pending.filter((pod) => !room.place(pod));
  const removals: Removal[] = [];

  for (const pool of pools) {
    const machines = machinesOf(pool, snapshot);
    const drifted = ({ claim }: Removal) => parts.isDrifted(pool, claim);
    const rank = (one: Removal) => (isTainted(one.node) ? 0 : drifted(one) ? 1 : 2);
    const candidates = machines
      .flatMap(({ claim, node }) => (node && !claim.deleting && !isClosed(node) ? [{ claim, node }] : []))
      .filter((one) => (drifted(one) ? mayBeDrained : isIdle)(one.node) && !mustStay(one.node))
      .sort((a, b) => rank(a) - rank(b) || a.node.pods.length - b.node.pods.length);
    let allowance = parts.allowanceOf(pool, machines);
    for (const candidate of candidates) {
      const { node } = candidate;
      if (!isTainted(node) && allowance <= 0) break;
      if (parts.vacate(room, node)) removals.push(candidate);
      else if (drifted(candidate)) demand.push(...node.pods.filter(({ kind }) => kind === 'movable'));
      else continue;
      if (!isTainted(node)) allowance--;
    }
  }

  const offers = pools.flatMap((pool): Offer<Pool>[] => {
    if (!pool.template) return [];
    const machines = machinesOf(pool, snapshot);
    const daemons = machines
      .find((machine) => !isLaunching(machine))
      ?.node?.pods.filter(({ kind }) => kind === 'daemon');
    const headroom = outOfCapacity.has(pool.name) ? 0 : parts.headroomOf(pool, snapshot);
    const upcoming = machines.filter(parts.isLaunching).length;
    return [{ pool, template: binOf(pool.template, daemons ?? []), upcoming, headroom }];
  });
  return { launches: planLaunches(createRoom([]), offers, demand), removals };
}
