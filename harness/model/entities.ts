import type { Party } from './event.ts';
import type { Phase } from './facts.ts';

// These classes are the objects that CEL expressions see, and vocabulary.ts says what each field means. Counts are
// bigints because that is how the CEL library represents integers.

export class Pod {
  name = '';
  load = '';
}

export class Node {
  exists = false;
  ready = false;
  cordoned = false;
  taints: string[] = [];
  shielded = false;
}

export class Fault {
  open = false;
  fired = 0n;
}

export class MachineSet {
  name = '';
  revision = 0n;
  desired = 0n;
  owner = new Pool();

  get newest() {
    return this.revision === this.owner.revision;
  }
  get machines() {
    return this.owner.machines.filter((machine) => machine.set === this.name);
  }
}

export class Machine {
  name = '';
  set = '';
  phase: Phase = 'Pending';
  createdAt = 0;
  phaseSince = 0;
  preservedAt = 0;
  exists = false;
  gone = false;
  deleting = false;
  marked = false;
  preserved = false;
  preserveRequested = false;
  protected = false;
  markedBy: Party | '' = '';
  chosenBy: Party | '' = '';
  deletedBy: Party | '' = '';
  /** Whether an autoscaler has already lowered the pool for this machine's removal. */
  decremented = false;
  node = new Node();
  owner = NO_POOL;
  podsByName = new Map<string, Pod>();

  get pool() {
    return this.owner.name;
  }
  get pods() {
    return [...this.podsByName.values()];
  }
  get live() {
    return this.exists && !this.deleting;
  }
  get healthy() {
    return this.node.ready;
  }
  get available() {
    return this.live && this.phase === 'Running';
  }
  get inService() {
    return this.phase !== 'Pending' || this.podsByName.size > 0;
  }
  get outdated() {
    return this.owner.setsByName.get(this.set)?.newest === false;
  }
  /** Whether this machine was singled out for removal: it is marked, or an autoscaler deleted it by name. */
  get named() {
    return this.deleting ? this.chosenBy === 'autoscaler' : this.marked;
  }
}

export class Pool {
  name = '';
  desired = 0n;
  min = 0n;
  max = 0n;
  maxSurge = 0n;
  maxUnavailable = 0n;
  preserveMax = 0n;
  revision = 1n;
  deletePolicy = '';
  protectedBy: Party | '' = '';
  live = 0n;
  /** How much of the excess over `desired` comes from an autoscaler's lowering, and not from the operator's. */
  excessFromAutoscaler = 0n;
  /**
   * How many of the operator's surplus machines an autoscaler has deleted since the last resize. If it then lowers the
   * pool for them, the excess that results is the operator's surplus again, and is not blamed on the autoscaler.
   */
  surplusTakenByAutoscaler = 0n;
  setsByName = new Map<string, MachineSet>();
  machinesByName = new Map<string, Machine>();

  get sets() {
    return [...this.setsByName.values()];
  }
  get machines() {
    return [...this.machinesByName.values()];
  }
  get excess() {
    return this.live > this.desired ? this.live - this.desired : 0n;
  }
  get surplus() {
    return this.excess - this.excessFromAutoscaler;
  }
  get available() {
    return this.count((machine) => machine.available);
  }
  get preserved() {
    return this.count((machine) => machine.live && machine.preserved);
  }
  get awaitingDecrement() {
    return this.count((machine) => machine.named && !machine.decremented);
  }
  /** The name that `awaitingDecrement` had in 0.1.0, which stored contracts use. */
  get unpaid() {
    return this.awaitingDecrement;
  }
  /**
   * A machine that is named for removal keeps its slot until the pool has been lowered for it. Otherwise it would
   * justify two decrements: one as `awaitingDecrement`, and one as `unfilled`.
   */
  get unfilled() {
    const filled = this.count((machine) => (machine.named ? !machine.decremented : machine.live && machine.inService));
    return this.desired > filled ? this.desired - filled : 0n;
  }
  get rollingOut() {
    return this.sets.some((set) => !set.newest && (set.desired > 0n || set.machines.some((machine) => machine.live)));
  }

  private count(matches: (machine: Machine) => boolean): bigint {
    let total = 0;
    for (const machine of this.machinesByName.values()) if (matches(machine)) total++;
    return BigInt(total);
  }
}

const NO_POOL = new Pool();
