import { CATCH_UP_MS } from './awareness.ts';
import type { Pool } from './entities.ts';
import { type Event, partyOf } from './event.ts';

/** For each kind of leeway, how many such acts the pool's size calls for at present. */
const CALLED_FOR = {
  withdrawnSurplus: (pool: Pool) => pool.surplus,
  withdrawnRoom: (pool: Pool) => atLeastZero(pool.desired + (pool.rollingOut ? pool.maxSurge : 0n) - pool.live),
  withdrawnSlack: (pool: Pool) =>
    pool.rollingOut ? atLeastZero(pool.available - pool.desired + pool.maxUnavailable) : 0n,
};
type Kind = keyof typeof CALLED_FOR;
const KINDS = Object.keys(CALLED_FOR) as Kind[];

/**
 * Counts the creations and removals that a pool's size called for until somebody changed it. No write to a machine can be
 * made to depend on the pool, so a machine controller that had already decided on them is not to blame when they land.
 */
export class Leeway {
  /** For each pool that has leeway, when its controller was last held up or given a new size. */
  readonly #since = new Map<Pool, number>();
  readonly #openFaults = new Set<string | undefined>();
  #paused = false;
  /** A controller that has yet to start has decided nothing. */
  #started = false;

  /** Applies an event to a pool with `apply`, and notes what the event withdrew or used up. */
  track(event: Event, pool: Pool, now: number, apply: () => void): void {
    const byController = partyOf(event) === 'machine-controller';
    const resizes = this.#started && !byController && (event.type === 'pool.resized' || event.type === 'pool.changed');
    if (byController && this.#since.has(pool)) useUp(event, pool);
    const before = resizes ? KINDS.map((kind) => [kind, CALLED_FOR[kind](pool)] as const) : [];
    apply();
    for (const [kind, calledFor] of before) {
      const withdrawn = calledFor - CALLED_FOR[kind](pool);
      pool[kind] = atLeastZero(pool[kind] + withdrawn);
      if (withdrawn > 0n) this.#since.set(pool, now);
    }
  }

  /** Notes the faults and pauses that may keep a controller from seeing a change, or its request from arriving. */
  watch({ type, fault }: Event): void {
    if (type === 'fault.opened') this.#openFaults.add(fault);
    else if (type === 'fault.cleared') this.#openFaults.delete(fault);
    else if (type === 'process.started') this.#started = true;
    else if (type === 'process.paused') this.#paused = true;
    else if (type === 'process.resumed' || type === 'process.killed') this.#paused = false;
  }

  /** Ends the leeway of each pool whose controller has had time to catch up. */
  reach(now: number): void {
    for (const [pool, since] of this.#since) {
      if (this.#paused || this.#openFaults.size > 0) this.#since.set(pool, now);
      else if (now - since > CATCH_UP_MS / 1000) {
        for (const kind of KINDS) pool[kind] = 0n;
        this.#since.delete(pool);
      }
    }
  }
}

function useUp({ type, machine }: Event, pool: Pool) {
  const kinds: Kind[] = [];
  if (type === 'machine.created') kinds.push('withdrawnRoom');
  else if (type === 'machine.deleting') {
    kinds.push('withdrawnSurplus');
    if (pool.machinesByName.get(machine ?? '')?.available) kinds.push('withdrawnSlack');
  }
  for (const kind of kinds) if (CALLED_FOR[kind](pool) === 0n) pool[kind] = atLeastZero(pool[kind] - 1n);
}

const atLeastZero = (count: bigint) => (count > 0n ? count : 0n);
