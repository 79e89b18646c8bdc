import type { Awareness } from './awareness.ts';
import type { Machine, Pod, Pool } from './entities.ts';
import type { Event, Role } from './event.ts';
import { followsDemand } from './roles.ts';

interface Closing {
  by: Role;
  at: number;
  /** Whether the controller knew, when it closed the Node, that the machine had to stay, and that is still so. */
  inVain(): boolean;
}

const isClosed = ({ node }: Machine) => node.controllerTaints.length > 0 || (node.cordoned && !node.cordonedByOperator);

const hasGrounds = (machine: Machine, by: Role) =>
  !machine.live ||
  !machine.healthy ||
  machine.troubled ||
  machine.outdated ||
  machine.preserved ||
  (machine.marked && machine.markedBy !== by);

/**
 * Keeps `pool.keptClosed`. A Node that is closed by mistake, because a pod had just landed or the pool had just changed,
 * never counts: a real controller may try to drain it for many minutes before it gives up.
 */
export class ClosedNodes {
  readonly #awareness: Awareness;
  /** The Nodes that a controller has closed, though nothing is wrong with their machines. */
  readonly #closings = new Map<Machine, Closing>();
  readonly #boundAt = new WeakMap<Pod, number>();
  readonly #changedAt = new Map<Pool, number>();
  /** The closings that were in vain when they were made. Sound controllers leave this empty. */
  readonly #suspects = new Map<Machine, Closing>();

  constructor(awareness: Awareness) {
    this.#awareness = awareness;
  }

  /** Counts before each event, so that the one which reopens a Node still shows for how long it was closed. */
  reach(pools: Map<string, Pool>): void {
    for (const pool of pools.values()) pool.keptClosed = 0n;
    for (const [machine, { at, inVain }] of this.#suspects)
      if (inVain() && this.#awareness.hasSeen(at)) machine.owner.keptClosed++;
  }

  /** Takes each event of a pool after the fleet has applied it. */
  track(event: Event, pool: Pool, machine: Machine): void {
    const { type, role, pod } = event;
    const { moment, time } = this.#awareness;
    if (type === 'pod.created' || type === 'pod.bound') {
      const bound = machine.podsByName.get(`${pod}`);
      if (bound) this.#boundAt.set(bound, moment);
    } else if (type.startsWith('pool.') && event.actor === 'scenario') this.#changedAt.set(pool, moment);

    const known = this.#closings.get(machine);
    // A controller may keep a Node closed for as long as its delete is under way, and cannot know that it is doomed.
    const isAskedToGo = type === 'operation.started' && event.after?.action === 'delete';
    if (known && (isAskedToGo || !isClosed(machine) || hasGrounds(machine, known.by))) {
      this.#closings.delete(machine);
      this.#suspects.delete(machine);
    } else if (!known && role && closes(event, machine) && !hasGrounds(machine, role)) {
      const closing = { by: role, at: time, inVain: this.#judge(machine, pool, role) };
      this.#closings.set(machine, closing);
      if (closing.inVain()) this.#suspects.set(machine, closing);
    }
  }

  #judge(machine: Machine, pool: Pool, by: Role): Closing['inVain'] {
    const hasSeen = (moment = Number.POSITIVE_INFINITY) => this.#awareness.hasSeen(moment);
    const unmovable = machine.pods.filter(
      (pod) => followsDemand(by) && ['pinned', 'protected'].includes(pod.load) && hasSeen(this.#boundAt.get(pod)),
    );
    const changedAt = this.#changedAt.get(pool);
    // A machine controller's stale view of the pool is allowed for by `withdrawnSurplus`.
    const knowsPool = by === 'machine-controller' || (by === 'autoscaler' && hasSeen(changedAt));
    const isTooMany = knowsPool && this.#closedBy(by, pool) >= removableBy(by, pool);
    return () =>
      unmovable.some(({ name }) => machine.podsByName.has(name)) ||
      (isTooMany && this.#changedAt.get(pool) === changedAt);
  }

  #closedBy(role: Role, pool: Pool): number {
    let total = 0;
    for (const [{ owner }, { by }] of this.#closings) if (owner === pool && by === role) total++;
    return total;
  }
}

function closes({ type, before, after }: Event, { node }: Machine): boolean {
  if (type !== 'node.changed') return false;
  const oldTaints = (before?.taints ?? []) as string[];
  return after?.cordoned === true || (!!after?.taints && node.controllerTaints.some((key) => !oldTaints.includes(key)));
}

/** How many sound machines the pool's size lets a controller in this role remove. */
const removableBy = (role: Role, pool: Pool): bigint =>
  role === 'autoscaler' ? pool.desired + pool.excess - pool.min : pool.excess + pool.withdrawnSurplus;
