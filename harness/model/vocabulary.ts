import { Budget, Claim, Fault, Machine, MachineSet, Node, Pod, Pool } from './entities.ts';
import { type Event, orderedBy, partyOf, type Values } from './event.ts';
import type { Fleet } from './fleet.ts';

/** A name that expressions can use: its CEL type, and its meaning for the reference pages. */
type Terms = Record<string, readonly [type: string, meaning: string]>;

class EventView {
  readonly #event: Event;
  constructor(event: Event) {
    this.#event = event;
  }
  get type() {
    return this.#event.type;
  }
  get by() {
    return partyOf(this.#event);
  }
  get orderedBy() {
    return orderedBy(this.#event);
  }
  get before() {
    return withBigints(this.#event.before);
  }
  get after() {
    return withBigints(this.#event.after);
  }
  get names() {
    return this.#event.request?.names ?? [];
  }
}

const PARTIES = '`autoscaler`, `machine-controller`, `provisioner`, `platform` or `scenario`';

export const TYPES: Record<string, { ctor: new (...args: never[]) => object; fields: Terms }> = {
  Pod: {
    ctor: Pod,
    fields: {
      name: ['string', 'Its name.'],
      load: ['string', '`pinned`, `movable`, `protected` or `daemon`.'],
      app: ['string', 'Its `app` label, or empty.'],
      grace: ['int', 'Its own termination grace period, in seconds.'],
      stopping: ['bool', 'It has been evicted or deleted, and is still running.'],
      overdue: ['bool', 'It is still stopping, though its own grace period has run out.'],
    },
  },
  Budget: {
    ctor: Budget,
    fields: {
      allowed: ['int', 'How many evictions it would allow now.'],
      healthy: ['int', 'How many of its pods are Ready and not stopping.'],
      required: ['int', 'How many must be.'],
    },
  },
  Node: {
    ctor: Node,
    fields: {
      exists: ['bool', 'It has registered, and has not been deleted.'],
      ready: ['bool', 'Its Ready condition is True.'],
      cordoned: ['bool', 'It is marked unschedulable.'],
      taints: ['list<string>', 'The keys of its taints, PreferNoSchedule aside.'],
      controllerTaints: ['list<string>', 'Those of `taints` that a controller put there.'],
      poolTaints: ['list<string>', 'The keys of the taints that it registered with, start-up taints aside.'],
      starting: ['bool', 'It still has a start-up taint, which a provisioner lifts to open it for pods.'],
      cordonedByOperator: ['bool', 'A step cordoned it, and no step has marked its machine for removal.'],
      operatorTaints: ['list<string>', 'Those of `taints` that a step put there, on the same condition.'],
      shielded: ['bool', 'It is annotated against scale-down by an autoscaler.'],
      shieldedBy: ['string', 'Who annotated it so, or empty.'],
    },
  },
  Machine: {
    ctor: Machine,
    fields: {
      name: ['string', 'Its name.'],
      pool: ['string', "Its pool's name."],
      set: ['string', "Its set's name, or empty."],
      phase: ['string', '`Pending`, `Running`, `Unknown`, `Failed` or `Terminating`.'],
      createdAt: ['double', 'When it appeared, on the scale of `now`.'],
      phaseSince: ['double', 'When its phase last changed.'],
      exists: ['bool', 'It has been created, and has not gone.'],
      live: ['bool', 'It exists and is not being deleted.'],
      available: ['bool', 'It is live and Running.'],
      inService: ['bool', 'It is past Pending, or has pods.'],
      healthy: ['bool', 'Its Node is ready.'],
      failed: [
        'bool',
        "Its phase is `Failed`, and more than a controller's word shows that something was wrong with it.",
      ],
      outdated: ['bool', "Its set is not the newest or, under a provisioner, it has drifted from its pool's template."],
      disrupted: [
        'bool',
        'A controller has closed it, or is emptying or removing it, though it was open for pods and in no trouble. It ends at power-off.',
      ],
      foreign: [
        'bool',
        'A step launched it, and no claim has adopted it, or a claim from before the adoption still waits for its machine.',
      ],
      claimed: ['bool', 'A claim has recorded it.'],
      marked: ['bool', 'It is marked as the one to go.'],
      markedBy: ['string', `Who marked it: ${PARTIES}; or empty.`],
      deleting: ['bool', 'Its removal has begun. Stays true once it has gone.'],
      chosenBy: ['string', 'Who picked it for removal: whoever marked it, or else whoever deleted it.'],
      deletedBy: ['string', 'Who began its removal.'],
      chosen: [
        'bool',
        'It is singled out to be emptied: cordoned, tainted by a controller, marked, failed, preserved or deleting.',
      ],
      evictedUnchosen: ['bool', 'A controller has evicted a pod from it while it was not `chosen`.'],
      displaced: ['bool', "The platform removed it to balance zones that a controller's removals had left uneven."],
      joinedLate: [
        'bool',
        "It got its Node while a controller's request to delete it was on its way. This ends if it outlives that request.",
      ],
      drainOverdue: [
        'bool',
        "Its pool's `drainTimeout` has passed since a controller cordoned or tainted it, or its deletion began.",
      ],
      gone: ['bool', 'Its removal has ended.'],
      preserved: ['bool', 'It is being kept for diagnosis.'],
      preservedAt: ['double', 'When that last began.'],
      preserveRequested: ['bool', 'It or its Node is annotated to be kept if it fails.'],
      protected: ['bool', 'A lowered `desired` cannot take it.'],
      node: ['Node', 'Its Node. All fields are false or empty when there is none.'],
      pods: ['list<Pod>', 'The pods on it that have not been asked to stop.'],
      stoppingPods: ['list<Pod>', 'Those that have, and are still running.'],
    },
  },
  Claim: {
    ctor: Claim,
    fields: {
      name: ['string', 'Its name.'],
      pool: ['string', "Its pool's name."],
      machine: ['string', 'The name of the machine that it has recorded, or empty.'],
      createdAt: ['double', 'When it appeared, on the scale of `now`.'],
      deleting: ['bool', 'Its deletion has begun.'],
    },
  },
  MachineSet: {
    ctor: MachineSet,
    fields: {
      name: ['string', 'Its name.'],
      revision: ['int', 'The revision of its template, from 1.'],
      desired: ['int', 'How many machines it should have.'],
      newest: ['bool', "It has the pool's current revision."],
      machines: ['list<Machine>', 'Its machines that exist.'],
    },
  },
  Pool: {
    ctor: Pool,
    fields: {
      name: ['string', 'Its name.'],
      desired: ['int', 'How many machines it should have. A pool under a provisioner has no such size.'],
      min: ['int', 'The least that an autoscaler may ask for.'],
      max: ['int', 'The most that an autoscaler may ask for, or a provisioner launch.'],
      maxSurge: ['int', 'How far a rollout may go above `desired`.'],
      maxUnavailable: ['int', 'How far a rollout may take the available machines below `desired`.'],
      deletePolicy: ['string', '`Oldest`, `Newest`, `Random`, or empty.'],
      preserveMax: ['int', 'How many failed machines may be kept.'],
      revision: ['int', 'The revision that its machines should have.'],
      protectedBy: ['string', 'Who set new machines to be protected from scale-in, or empty.'],
      drainTimeout: ['int', 'Its drain timeout in seconds, or 0 if it has none.'],
      maxDisrupted: ['int', 'How many machines a provisioner may be removing at once. A million if there is no limit.'],
      disrupted: ['int', 'How many of its machines are `disrupted`.'],
      suspended: ['list<string>', 'Its scaling processes that are suspended.'],
      controllerSuspended: ['list<string>', 'Those of them that a controller suspended.'],
      deleted: ['bool', 'Its deletion has begun.'],
      churn: [
        'int',
        'How often a controller has removed a sound machine after a launch, since the scenario last acted or its size reached a new low.',
      ],
      stranded: ['int', 'Pending pods that replace those which an autoscaler or a provisioner moved off its machines.'],
      keptClosed: [
        'int',
        'Nodes that a controller cordoned or tainted though it knew that they had to stay, and has had a minute to reopen.',
      ],
      rollingOut: ['bool', 'A set other than the newest still has, or wants, machines.'],
      sets: ['list<MachineSet>', 'Its machine sets.'],
      machines: ['list<Machine>', 'Its machines that exist, oldest first.'],
      claims: ['list<Claim>', 'Its claims that exist.'],
      unclaimed: ['int', 'Live machines that no claim has recorded: new ones, duplicates and orphans.'],
      live: ['int', 'How many of them are live.'],
      available: ['int', 'How many are available.'],
      preserved: ['int', 'How many are live and preserved.'],
      unfilled: ['int', 'Slots of `desired` that no machine in service fills.'],
      awaitingDecrement: ['int', 'Machines named for removal, for which no autoscaler has lowered the pool yet.'],
      unpaid: ['int', 'Another name for `awaitingDecrement`.'],
      surplus: ['int', "Live machines beyond `desired`, not counting those that an autoscaler's lowering put there."],
      markedSurplus: [
        'int',
        'How many of the removals that `desired` calls for are due to marked machines. A mark counts if a machine controller had 10 s, or an `await` of two loops, to see it before the pool was lowered, and there is no rollout.',
      ],
      doomedDecrements: [
        'int',
        'By how much the doomed operations under way would have lowered it. It lapses when the controller reads pools or machines.',
      ],
      withdrawnSurplus: [
        'int',
        'Removals that `surplus` called for until a resize took them back, and that a machine controller may have on their way. It lapses after a minute with no fault open and no process paused.',
      ],
      withdrawnRoom: ['int', 'The same for creations that `desired`, and in a rollout `maxSurge`, called for.'],
      withdrawnSlack: ['int', 'The same for removals that `maxUnavailable` allowed in a rollout.'],
      withdrawnSpare: [
        'int',
        'By how much the operator brought `desired` and `min` closer while the latest request, a delete, was on its way.',
      ],
    },
  },
  Fault: {
    ctor: Fault,
    fields: { open: ['bool', 'It is armed.'], fired: ['int', 'How often it has had an effect.'] },
  },
  Event: {
    ctor: EventView,
    fields: {
      type: ['string', 'Its type.'],
      by: ['string', `Who caused it: ${PARTIES}.`],
      orderedBy: ['string', 'The same, but for a pod that was deleted because of a taint it is who set the taint.'],
      before: ['map<string, dyn>', 'The old values of the fields that it changes.'],
      after: ['map<string, dyn>', 'Their new values.'],
      names: ['list<string>', 'For a request, its names.'],
    },
  },
};

export const VARIABLES: Terms = {
  pools: ['map<string, Pool>', 'Every pool, by name.'],
  machines: ['map<string, Machine>', 'Every machine, by name, including those that have gone.'],
  faults: ['map<string, Fault>', 'Every fault, by the name given with `as`.'],
  budgets: ['map<string, Budget>', 'Every disruption budget, by name.'],
  pendingPods: ['int', 'How many pods wait for a machine.'],
  now: ['double', 'Seconds since the run began, ageing included.'],
  restless: ['bool', 'The last `settle` gave up because the fleet never stopped changing.'],
};

/** The further variables of an expectation with `on`. They show the fleet as it was just before the event. */
export const EVENT_VARIABLES: Terms = {
  event: ['Event', 'The event.'],
  pool: ['Pool', 'The pool that it concerns.'],
  set: ['MachineSet', 'The set that it concerns.'],
  machine: ['Machine', 'The machine that it concerns.'],
  claim: ['Claim', 'The claim that it concerns.'],
  pod: ['Pod', 'The pod that it concerns.'],
};

export type Bindings = Record<string, unknown>;

export function bind(fleet: Fleet, event?: Event): Bindings {
  const { pools, machines, faults, budgets, pendingPods, now, restless } = fleet;
  const bindings = { pools, machines, faults, budgets, pendingPods, now, restless };
  if (!event) return bindings;
  const pool = pools.get(event.pool ?? '') ?? new Pool();
  const machine = machines.get(event.machine ?? '');
  const set = pool.setsByName.get(event.set ?? `${event.after?.set ?? machine.set}`) ?? new MachineSet();
  return {
    ...bindings,
    event: new EventView(event),
    pool,
    set,
    machine,
    claim: fleet.claims.get(event.claim ?? '') ?? new Claim(),
    pod: fleet.pods.get(event.pod ?? '') ?? new Pod(),
  };
}

function withBigints(values: Values = {}) {
  return new Map(
    Object.entries(values).map(([key, value]) => [key, typeof value === 'number' ? BigInt(value) : value]),
  );
}
