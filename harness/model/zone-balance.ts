import type { Machine, Pool } from './entities.ts';
import type { Event } from './event.ts';

interface Balance {
  /** The machines that each zone counts. */
  zones: Map<unknown, Set<Machine>>;
  /** How many machines would have to change zone for the pool to be balanced. */
  moves: number;
  /** How many of those moves a controller's removals have made necessary. */
  provoked: number;
  /** Whether the platform has launched a machine for such a move, and has yet to remove the one that it replaces. */
  owesVictim: boolean;
}

/** A marked machine is on standby, detached or about to be replaced, so its group no longer counts it. */
const counts = (machine: Machine) => machine.live && !machine.marked;

/**
 * Keeps `machine.displaced`. Where the scenario has left the zones uneven too, the platform's first moves are put down
 * to the scenario, and only the rest to the controller.
 */
export class ZoneBalance {
  readonly #balances = new Map<Pool, Balance>();
  readonly #zoneOf = new Map<Machine, unknown>();

  /** Takes each event of a pool after the fleet has applied it. */
  track({ type, actor, after }: Event, pool: Pool, machine: Machine): void {
    if (type === 'pool.created' && Array.isArray(after?.zones)) {
      const zones = new Map(after.zones.map((zone) => [zone, new Set<Machine>()]));
      this.#balances.set(pool, { zones, moves: 0, provoked: 0, owesVictim: false });
    }
    const balance = this.#balances.get(pool);
    if (!balance || !(type.startsWith('machine.') || type === 'pool.resized')) return;
    if (type === 'machine.created') this.#zoneOf.set(machine, after?.zone);
    balance.zones.get(this.#zoneOf.get(machine))?.[counts(machine) ? 'add' : 'delete'](machine);
    const sizes = [...balance.zones.values()].map(({ size }) => size);

    if (actor === 'scenario' && type === 'pool.resized') balance.owesVictim = false;
    else if (actor === 'platform' && type === 'machine.created' && sum(sizes) > pool.desired)
      balance.owesVictim = balance.provoked > 0 && balance.provoked === balance.moves;
    else if (type === 'machine.deleting' && !machine.marked && actor !== 'controller') {
      machine.displaced = actor === 'platform' && balance.owesVictim;
      balance.owesVictim = false;
    }

    const moves = movesToBalance(sizes);
    if (actor === 'controller' && moves > balance.moves) balance.provoked += moves - balance.moves;
    balance.moves = moves;
    balance.provoked = Math.min(balance.provoked, moves);
  }
}

/** Zones are balanced when none has two machines more than another. */
function movesToBalance(sizes: number[]): number {
  const fairShare = (rank: number) => Math.ceil((sum(sizes) - rank) / sizes.length);
  return sum(sizes.toSorted((a, b) => b - a).map((size, rank) => Math.max(0, size - fairShare(rank))));
}

const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);
