import type { Pool } from './entities.ts';
import type { Event } from './event.ts';

/** The key of a whole pool's resize, among those of its machines' deletes. */
const RESIZE = '';

/**
 * Keeps `pool.doomedDecrements`. A doomed operation leaves the pool as it was, and a controller that has looked since may
 * rightly go by what it saw. So only operations that were sent with no look in between add up.
 */
export class DoomedDecrements {
  /** For each pool, by how much each doomed delete or resize would have lowered it. A retry replaces its first try. */
  readonly #unseen = new Map<Pool, Map<string, bigint>>();
  /** The machines of the latest doomed delete, whose decrement may follow as a subject of its own. */
  #latest = { id: '', machines: [] as string[] };
  /** The request that last began to delete a machine. Its resize is a decrement, where any other sets the size anew. */
  #deletedBy: number | undefined;

  /** Takes each event before the fleet applies it. */
  track(event: Event, pool: Pool | undefined): void {
    const { type, after, machine, cause } = event;
    if (type === 'request') {
      if (this.#unseen.size > 0 && showsPools(event)) for (const one of this.#unseen.keys()) this.#forget(one);
    } else if (!pool) return;
    else if (type === 'machine.deleting') {
      this.#deletedBy = cause;
      if (this.#unseen.get(pool)?.has(`${machine}`)) this.#note(pool, `${machine}`, 0n);
    } else if (type === 'operation.started') this.#begin(event, pool);
    else if (type === 'operation.ended' && after?.failure) this.#forget(pool);
    else if (type === 'pool.changed' && after?.min !== undefined) this.#forget(pool);
    else if (type === 'pool.resized' && (event.actor !== 'controller' || cause !== this.#deletedBy)) this.#forget(pool);
  }

  #begin({ after = {}, machine }: Event, pool: Pool) {
    if (after.action === 'resize') this.#forget(pool);
    if (!after.doomed) return;
    const lowering = after.desired === undefined ? 0n : pool.desired - BigInt(Number(after.desired));
    if (after.action === 'resize') this.#note(pool, RESIZE, lowering);
    if (after.action !== 'delete') return;
    if (this.#latest.id !== after.id) this.#latest = { id: `${after.id}`, machines: [] };
    if (machine !== undefined) this.#latest.machines.push(machine);
    if (lowering <= 0n || pool.withdrawnSpare > 0n) return;
    for (const name of machine === undefined ? this.#latest.machines.slice(0, Number(lowering)) : [machine])
      this.#note(pool, name, 1n);
  }

  #note(pool: Pool, key: string, lowering: bigint) {
    const unseen = this.#unseen.get(pool) ?? new Map<string, bigint>();
    this.#unseen.set(pool, unseen.set(key, lowering));
    const total = [...unseen.values()].reduce((a, b) => a + b);
    pool.doomedDecrements = total > 0n ? total : 0n;
  }

  #forget(pool: Pool) {
    this.#unseen.delete(pool);
    pool.doomedDecrements = 0n;
  }
}

const showsPools = ({ request }: Event) =>
  (request?.status ?? 500) < 400 && !!request?.names.some((name) => name === 'pool.read' || name === 'machine.read');
