import type { Machine, Pool } from './entities.ts';
import type { Event } from './event.ts';

/**
 * Keeps `pool.withdrawnSpare` and `machine.joinedLate`. A delete names a machine and can be given no condition, so its
 * sender is not to blame for what changed while the request was on its way.
 */
export class OvertakenDeletes {
  /** Each change by which the operator brought a pool closer to its minimum. */
  readonly #narrowings: { seq: number; pool: Pool; by: bigint }[] = [];
  readonly #registeredAt = new WeakMap<Machine, number>();
  #excused: Pool[] = [];

  /** Takes each event before the fleet applies it. */
  track(event: Event, pool: Pool | undefined, machineNamed: (name: string) => Machine): void {
    const { type, seq, actor, after, request } = event;
    if (request) this.#receive(event, machineNamed);
    else if (type === 'node.registered') this.#registeredAt.set(machineNamed(`${event.machine}`), seq);
    else if (pool && actor === 'scenario' && (type === 'pool.resized' || type === 'pool.changed')) {
      const spare = BigInt(Number(after?.desired ?? pool.desired) - Number(after?.min ?? pool.min));
      this.#narrowings.push({ seq, pool, by: pool.desired - pool.min - spare });
    }
  }

  #receive({ request, machine }: Event, machineNamed: (name: string) => Machine) {
    for (const pool of this.#excused) pool.withdrawnSpare = 0n;
    this.#excused = [];
    const { arrivedAfter, status = 500, machines = machine ? [machine] : [] } = request ?? {};
    if (arrivedAfter === undefined || status >= 300) return;
    for (const named of machines.map(machineNamed))
      named.joinedLate ||= (this.#registeredAt.get(named) ?? 0) > arrivedAfter;
    const meanwhile = this.#narrowings.filter(({ seq }) => seq > arrivedAfter);
    for (const { pool, by } of meanwhile) pool.withdrawnSpare += by;
    this.#excused = meanwhile.map(({ pool }) => pool);
    for (const pool of this.#excused) if (pool.withdrawnSpare < 0n) pool.withdrawnSpare = 0n;
  }
}
