import type { Machine, Pool } from './entities.ts';
import type { Event } from './event.ts';

/**
 * Keeps `pool.withdrawnSpare` and `machine.joinedLate`. A delete names a machine and can be given no condition, so its
 * sender is not to blame for what changed while the request was on its way.
 */
export class OvertakenDeletes {
  /** Each change by which the operator brought a pool closer to its minimum. */
  readonly #narrowings: { seq: number; pool: Pool; by: bigint }[] = [];
  /** For each machine, the events at which a Node of it registered or went, in turn. */
  readonly #nodeChanges = new WeakMap<Machine, number[]>();
  #excusedPools: Pool[] = [];
  #excusedMachines: Machine[] = [];

  /** Takes each event before the fleet applies it. */
  track(event: Event, pool: Pool | undefined, machineNamed: (name: string) => Machine): void {
    const { type, seq, actor, after, request } = event;
    if (request) this.#receive(event, machineNamed);
    else if (type === 'node.registered' || type === 'node.gone')
      this.#noteNode(event, machineNamed(`${event.machine}`));
    else if (pool && actor === 'scenario' && (type === 'pool.resized' || type === 'pool.changed')) {
      const spare = BigInt(Number(after?.desired ?? pool.desired) - Number(after?.min ?? pool.min));
      this.#narrowings.push({ seq, pool, by: pool.desired - pool.min - spare });
    }
  }

  #noteNode({ type, seq }: Event, machine: Machine) {
    const changes = this.#nodeChanges.get(machine) ?? [];
    if ((type === 'node.registered') !== machine.node.exists) this.#nodeChanges.set(machine, [...changes, seq]);
  }

  #hadNode(machine: Machine, after: number): boolean {
    return (this.#nodeChanges.get(machine) ?? []).filter((seq) => seq <= after).length % 2 === 1;
  }

  #receive({ request, machine }: Event, machineNamed: (name: string) => Machine) {
    const { arrivedAfter, names, status = 500, machines = machine ? [machine] : [] } = request ?? {};
    const isAcceptedDelete = status < 300 && names?.includes('machine.delete');
    const victims = isAcceptedDelete ? machines.map(machineNamed) : [];
    this.#endExcuses(victims);
    if (arrivedAfter === undefined || !isAcceptedDelete) return;
    this.#excusedMachines.push(...victims.filter((one) => one.node.exists && !this.#hadNode(one, arrivedAfter)));
    for (const one of this.#excusedMachines) one.joinedLate = true;
    const meanwhile = this.#narrowings.filter(({ seq }) => seq > arrivedAfter);
    for (const { pool, by } of meanwhile) pool.withdrawnSpare += by;
    this.#excusedPools = meanwhile.map(({ pool }) => pool);
    for (const pool of this.#excusedPools) if (pool.withdrawnSpare < 0n) pool.withdrawnSpare = 0n;
  }

  /**
   * An excuse covers only what its own request brings about. That may be a mark, which the platform acts on later. A
   * machine that outlives the request is like any other, and so is a new request to delete it.
   */
  #endExcuses(victims: Machine[]) {
    for (const pool of this.#excusedPools) pool.withdrawnSpare = 0n;
    this.#excusedPools = [];
    for (const one of this.#excusedMachines) one.joinedLate = one.deleting || (one.marked && !victims.includes(one));
    this.#excusedMachines = this.#excusedMachines.filter((one) => one.joinedLate && !one.deleting);
  }
}
