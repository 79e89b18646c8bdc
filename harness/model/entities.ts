import { isController, type Party } from './event.ts';
import type { Phase } from './facts.ts';

// These classes are the objects that CEL expressions see, and vocabulary.ts says what each field means. Counts are
// bigints because that is how the CEL library represents integers.

/** A deletion's start is written in whole seconds, so a controller can take a drain for up to a second older. */
const ROUNDING_SECONDS = 1;

export class Pod {
  name = '';
  load = '';
  app = '';
  grace = 0n;
  stopping = false;
  endedByController = false;
  /** When it was first asked to stop. This and its clock are in milliseconds, without ageing, which passes pods by. */
  stoppingSince = 0;
  clock: { readonly time: number } = { time: 0 };

  get overdue() {
    // The allowance for rounding must not use up the whole of a short grace period.
    const owed = Math.max(Number(this.grace) - ROUNDING_SECONDS, ROUNDING_SECONDS);
    return this.stopping && (this.clock.time - this.stoppingSince) / 1000 >= owed;
  }
}

export class Budget {
  allowed = 0n;
  healthy = 0n;
  required = 0n;
}

export class Node {
  exists = false;
  ready = false;
  problems: string[] = [];
  cordoned = false;
  taints: string[] = [];
  controllerTaints: string[] = [];
  poolTaints: string[] = [];
  starting = false;
  cordonedByOperator = false;
  operatorTaints: string[] = [];
  shielded = false;
  shieldedBy: Party | '' = '';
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

export class Claim {
  name = '';
  pool = '';
  machine = '';
  createdAt = 0;
  deleting = false;
}

export class Machine {
  name = '';
  set = '';
  /** Known only where there are no sets to tell it. */
  revision: bigint | undefined;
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
  /** Whether anything but a controller's own word has ever shown something to be wrong with it. */
  troubled = false;
  /** Whether its Node shows trouble now, or has shown any during the drain that is under way. */
  underRepair = false;
  poweredOff = false;
  evictedUnchosen = false;
  displaced = false;
  joinedLate = false;
  createdBy: Party | '' = '';
  /** The claims that were still waiting for a machine when one first recorded this machine. Absent until then. */
  claimsAhead: Claim[] | undefined;
  /** When a controller cordoned or tainted it, or else when its deletion began. Absent while it is not draining. */
  drainingSince: number | undefined;
  node = new Node();
  owner = NO_POOL;
  podsByName = new Map<string, Pod>();
  stoppingByName = new Map<string, Pod>();

  get pool() {
    return this.owner.name;
  }
  get pods() {
    return [...this.podsByName.values()];
  }
  get stoppingPods() {
    return [...this.stoppingByName.values()];
  }
  get failed() {
    return this.phase === 'Failed' && this.troubled;
  }
  get draining() {
    return this.deleting || this.node.cordoned || this.node.controllerTaints.length > 0;
  }
  get chosen() {
    return this.draining || this.marked || this.preserved || this.failed;
  }
  get drainOverdue() {
    const { drainTimeout, clock } = this.owner;
    if (drainTimeout === 0n || this.drainingSince === undefined) return false;
    return clock.now - this.drainingSince >= Number(drainTimeout) - ROUNDING_SECONDS;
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
    if (this.revision !== undefined) return this.revision < this.owner.revision;
    return this.owner.setsByName.get(this.set)?.newest === false;
  }
  /**
   * Removing a machine that is in trouble, or that never opened for pods, is repair and not disruption. A disruption
   * ends when the machine is powered off, though its Node looks ready for a while longer.
   */
  get disrupted() {
    const { healthy, underRepair, poweredOff, deleting, deletedBy, node } = this;
    if (!healthy || underRepair || poweredOff || node.starting) return false;
    if (deleting) return isController(deletedBy);
    // A drain needs no cordon, and is not over just because the cordon has been lifted.
    if (this.evictedUnchosen || this.stoppingPods.some((pod) => pod.endedByController)) return true;
    return node.controllerTaints.length > 0 || (node.cordoned && !node.cordonedByOperator);
  }
  get claimed() {
    return this.owner.claims.some((claim) => claim.machine === this.name);
  }
  /** Adopting a machine cannot call back the launches that were already on their way, so it stays foreign to those. */
  get foreign() {
    if (this.createdBy !== 'scenario') return false;
    return this.claimsAhead?.some((claim) => claim.machine === '' && !claim.deleting) ?? true;
  }
  /** Whether this machine was singled out for removal: it is marked, or an autoscaler deleted it by name. */
  get named() {
    return this.deleting ? this.chosenBy === 'autoscaler' : this.marked;
  }
}

/** More machines than any fleet has. */
const NO_BUDGET = 1_000_000n;

export class Pool {
  name = '';
  /** False under a provisioner. Then `desired` and the other `SIZE_FIELDS` mean nothing, and no rule may read them. */
  sized = false;
  desired = 0n;
  min = 0n;
  max = 0n;
  maxSurge = 0n;
  maxUnavailable = 0n;
  preserveMax = 0n;
  revision = 1n;
  deletePolicy = '';
  protectedBy: Party | '' = '';
  drainTimeout = 0n;
  maxDisrupted = NO_BUDGET;
  startupTaints: string[] = [];
  suspended: string[] = [];
  controllerSuspended: string[] = [];
  deleted = false;
  churn = 0n;
  stranded = 0n;
  keptClosed = 0n;
  markedSurplus = 0n;
  doomedDecrements = 0n;
  withdrawnSpare = 0n;
  /** The time of the fleet that it belongs to, in seconds. */
  clock: { readonly now: number } = { now: 0 };
  live = 0n;
  /** How much of the excess over `desired` comes from an autoscaler's lowering, and not from the operator's. */
  excessFromAutoscaler = 0n;
  /**
   * How many of the operator's surplus machines an autoscaler has deleted since the last resize. If it then lowers the
   * pool for them, the excess that results is the operator's surplus again, and is not blamed on the autoscaler.
   */
  surplusTakenByAutoscaler = 0n;
  withdrawnSurplus = 0n;
  withdrawnRoom = 0n;
  withdrawnSlack = 0n;
  setsByName = new Map<string, MachineSet>();
  machinesByName = new Map<string, Machine>();
  claimsByName = new Map<string, Claim>();

  get sets() {
    return [...this.setsByName.values()];
  }
  get machines() {
    return [...this.machinesByName.values()];
  }
  get claims() {
    return [...this.claimsByName.values()];
  }
  get unclaimed() {
    const claimed = new Set(this.claims.map((claim) => claim.machine));
    return this.count((machine) => machine.live && !claimed.has(machine.name));
  }
  get disrupted() {
    return this.count((machine) => machine.disrupted);
  }
  get excess() {
    return this.sized && this.live > this.desired ? this.live - this.desired : 0n;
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
