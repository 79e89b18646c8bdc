import type { Awareness } from './awareness.ts';
import type { Machine, Pool } from './entities.ts';
import type { Event } from './event.ts';

/** A machine that is kept for diagnosis goes last, whatever its mark. A controller's own mark asks nothing of it. */
const isFirstToGo = (machine: Machine) =>
  machine.live &&
  machine.marked &&
  machine.markedBy !== 'machine-controller' &&
  !(machine.preserved || machine.preserveRequested);

/**
 * Keeps `pool.markedSurplus`. A controller may choose its victim as soon as the pool is lowered, and it learns of marks
 * and sizes through different caches. So a mark binds it only if it was there a whole turn before the lowering.
 */
export class MarkedSurplus {
  readonly #awareness: Awareness;
  /** For each pool that has had a mark, when one was last set or withdrawn. */
  readonly #markedAt = new Map<Pool, number>();

  constructor(awareness: Awareness) {
    this.#awareness = awareness;
  }

  /** Takes each event of a pool after the fleet has applied it, with the pool's excess from before. */
  track({ type }: Event, pool: Pool, machine: Machine, oldExcess: bigint): void {
    const { moment } = this.#awareness;
    if (type === 'machine.marked' || type === 'machine.unmarked') this.#markedAt.set(pool, moment);
    const markedAt = this.#markedAt.get(pool);
    if (markedAt === undefined || type.startsWith('pod.')) return;

    let due = pool.markedSurplus;
    if (moment === Number.NEGATIVE_INFINITY) due = pool.excess;
    else if (type === 'machine.unmarked') due = 0n;
    else if (type === 'machine.deleting' && machine.marked && machine.markedBy !== 'machine-controller') due--;
    else if (pool.excess > oldExcess && this.#awareness.hadTurnSince(markedAt)) due += pool.excess - oldExcess;
    // In a rollout each set shrinks by itself, and a mark counts only within its own.
    pool.markedSurplus = due <= 0n || pool.rollingOut ? 0n : bounded(due, pool);
  }
}

function bounded(due: bigint, { machines, excess, markedSurplus }: Pool): bigint {
  // A machine that was already being drained when the pool was lowered may be carried on with.
  const begun = due > markedSurplus ? machines.filter((one) => one.live && !one.marked && one.draining).length : 0;
  return BigInt(Math.max(0, Math.min(Number(due), machines.filter(isFirstToGo).length, Number(excess) - begun)));
}
