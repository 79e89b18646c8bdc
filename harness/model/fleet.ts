import { Awareness } from './awareness.ts';
import { ChurnCounter } from './churn.ts';
import { ClosedNodes } from './closed-nodes.ts';
import { DoomedDecrements } from './doomed-decrements.ts';
import { Budget, Claim, Fault, Machine, MachineSet, Node, Pod, Pool } from './entities.ts';
import { type Event, partyOf, type Values } from './event.ts';
import { FleetPods } from './fleet-pods.ts';
import { Leeway } from './leeway.ts';
import { MarkedSurplus } from './marked-surplus.ts';
import { OvertakenDeletes } from './overtaken-deletes.ts';
import { ZoneBalance } from './zone-balance.ts';

/** The state that a journal's events add up to. It is changed in place, one event at a time, and never copied. */
export class Fleet {
  readonly pools = new Map<string, Pool>();
  /** Machines that have gone stay in this map. Looking up one that is not yet created gives `exists: false`. */
  readonly machines = withDefault(() => new Machine());
  /** Claims that exist. */
  readonly claims = new Map<string, Claim>();
  readonly faults = withDefault(() => new Fault());
  readonly budgets = withDefault(() => new Budget());
  readonly awareness = new Awareness();
  restless = false;
  /** Seconds since the run began, ageing included. */
  now = 0;
  #aged = 0;
  readonly #named = new Map<Pool, Set<Machine>>();
  readonly #pods = new FleetPods();
  readonly #churn = new ChurnCounter();
  readonly #leeway = new Leeway();
  readonly #closedNodes = new ClosedNodes(this.awareness);
  readonly #markedSurplus = new MarkedSurplus(this.awareness);
  readonly #doomedDecrements = new DoomedDecrements();
  readonly #overtakenDeletes = new OvertakenDeletes();
  readonly #zoneBalance = new ZoneBalance();
  readonly #machineNamed = (name: string) => this.machines.get(name);

  get pods() {
    return this.#pods.byName;
  }
  get pendingPods() {
    return this.#pods.pending;
  }

  /** Sets `now` to the event's time, without applying the event. */
  reach(event: Event): void {
    this.now = (event.time + this.#aged) / 1000;
    this.#leeway.reach(this.now);
    this.awareness.reach(event.time);
    this.#closedNodes.reach(this.pools);
  }

  apply(event: Event): void {
    this.reach(event);
    const pool = this.pools.get(event.pool ?? '');
    this.#overtakenDeletes.track(event, pool, this.#machineNamed);
    this.#doomedDecrements.track(event, pool);
    if (event.type === 'request') return;
    const excess = pool?.excess ?? 0n;
    this.#churn.count(event, pool, this.machines.get(event.machine ?? ''));
    this.#leeway.watch(event);
    this.awareness.watch(event);
    if (pool) this.#leeway.track(event, pool, this.now, () => this.#applyToSubject(event));
    else this.#applyToSubject(event);
    this.#trackBlame(event, excess);
  }

  #trackBlame(event: Event, oldExcess: bigint) {
    const pool = this.pools.get(event.pool ?? '');
    if (!pool) return;
    const machine = this.machines.get(event.machine ?? '');
    this.#closedNodes.track(event, pool, machine);
    this.#markedSurplus.track(event, pool, machine, oldExcess);
    this.#zoneBalance.track(event, pool, machine);
  }

  #applyToSubject(event: Event) {
    const [subject] = event.type.split('.');
    if (subject === 'pool') this.#applyToPool(event, ensure(this.pools, event.pool, Pool));
    else if (subject === 'set') this.#applyToSet(event, ensure(this.pools, event.pool, Pool));
    else if (subject === 'machine') this.#applyToMachine(event, ensure(this.machines, event.machine, Machine));
    else if (subject === 'claim') this.#applyToClaim(event, ensure(this.claims, event.claim, Claim));
    else if (subject === 'node') this.#applyToNode(event, ensure(this.machines, event.machine, Machine));
    else if (subject === 'pod') this.#applyToPod(event, ensure(this.pods, event.pod, Pod));
    else if (subject === 'budget')
      assign(ensure(this.budgets, `${event.after?.name}`, Budget), event.after, ['allowed', 'healthy', 'required']);
    else if (subject === 'fault') applyToFault(event, ensure(this.faults, event.fault, Fault));
    // A controller that has asked for the machine's delete did choose it, even if the platform then fails to remove it.
    else if (event.type === 'operation.started' && event.after?.action === 'delete')
      this.machines.get(event.machine ?? '').evictedUnchosen = false;
    // The starting fleet is the provisioner's own, even where the records that it came from name no claims.
    else if (event.type === 'run.started') for (const machine of this.machines.values()) machine.claimsAhead = [];
    else if (event.type === 'run.settled') this.restless = event.after?.restless === true;
    else if (event.type === 'time.advanced' && event.after?.aged) this.#aged += Number(event.after.ms);
  }

  #applyToPool(event: Event, pool: Pool) {
    const { desired, excess, suspended } = pool;
    assign(pool, event.after, POOL_FIELDS);
    pool.sized ||= event.after?.desired !== undefined;
    pool.clock = this;
    pool.deleted = event.type === 'pool.deleted';
    if (pool.deleted) pool.desired = 0n;
    pool.controllerSuspended = controllersShare(event, pool.controllerSuspended, suspended, pool.suspended);
    if (event.after?.protected !== undefined) pool.protectedBy = event.after.protected ? partyOf(event) : '';
    if (event.type === 'pool.resized' && event.role === 'autoscaler' && pool.desired < desired) {
      if (pool.excess - excess > pool.surplusTakenByAutoscaler)
        pool.excessFromAutoscaler += pool.excess - excess - pool.surplusTakenByAutoscaler;
      const awaitingDecrement = [...(this.#named.get(pool) ?? [])].filter(
        (machine) => machine.named && !machine.decremented,
      );
      for (const machine of awaitingDecrement.reverse().slice(0, Number(desired - pool.desired)))
        machine.decremented = true;
    }
    if (event.type === 'pool.resized') pool.surplusTakenByAutoscaler = 0n;
    capExcessFromAutoscaler(pool);
  }

  #applyToSet(event: Event, pool: Pool) {
    if (event.type === 'set.gone') return void pool.setsByName.delete(event.set ?? '');
    const set = ensure(pool.setsByName, event.set, MachineSet);
    set.owner = pool;
    assign(set, event.after, ['revision', 'desired']);
  }

  #applyToMachine(event: Event, machine: Machine) {
    const pool = ensure(this.pools, event.pool, Pool);
    const party = partyOf(event);
    // A controller that chooses names may use one again. The new machine has none of the old one's history.
    if (event.type === 'machine.created' && machine.gone) {
      const { name, node, podsByName, stoppingByName } = machine;
      Object.assign(machine, new Machine(), { name, node, podsByName, stoppingByName });
    }
    // A machine that never came up may be given up on. Any other needs more than a controller's word that it failed.
    if (event.after?.phase === 'Failed')
      machine.troubled ||= machine.phase === 'Pending' || event.actor !== 'controller';
    assign(machine, event.after, [
      'set',
      'revision',
      'phase',
      'protected',
      'preserveRequested',
      'poweredOff',
      'chosenBy',
    ]);
    if (event.after?.phase) machine.phaseSince = this.now;
    switch (event.type) {
      case 'machine.created':
        Object.assign(machine, { owner: pool, exists: true, gone: false, deleting: false, createdAt: this.now });
        machine.createdBy = party;
        pool.machinesByName.set(machine.name, machine);
        pool.live++;
        break;
      case 'machine.marked':
      case 'machine.unmarked':
        machine.marked = event.type === 'machine.marked';
        machine.markedBy = machine.marked ? party : '';
        if (machine.markedBy === 'scenario') Object.assign(machine.node, CLOSED_FOR_REMOVAL);
        break;
      case 'machine.preserved':
      case 'machine.released':
        machine.preserved = event.type === 'machine.preserved';
        if (machine.preserved) machine.preservedAt = this.now;
        break;
      case 'machine.deleting':
        if (pool.excessFromAutoscaler > 0n && (machine.decremented || pool.surplus === 0n)) pool.excessFromAutoscaler--;
        else if (party === 'autoscaler' && !machine.decremented && pool.surplus > 0n) pool.surplusTakenByAutoscaler++;
        Object.assign(machine, { deleting: true, deletedBy: party, phase: 'Terminating', phaseSince: this.now });
        machine.drainingSince ??= this.now;
        pool.live--;
        capExcessFromAutoscaler(pool);
        break;
      case 'machine.gone':
        Object.assign(machine, { exists: false, gone: true });
        pool.machinesByName.delete(machine.name);
    }
    const named = this.#named.get(pool) ?? new Set();
    if (machine.exists && machine.named) this.#named.set(pool, named.add(machine));
    else named.delete(machine);
  }

  #applyToClaim({ type, pool, machine = '' }: Event, claim: Claim) {
    // A claim stays with the pool that it was made for, even if it has been labelled for another since.
    const { name, claimsByName } = ensure(this.pools, claim.pool || pool, Pool);
    if (type === 'claim.created')
      claimsByName.set(claim.name, Object.assign(claim, { pool: name, createdAt: this.now }));
    else if (type === 'claim.recorded') {
      claim.machine = machine;
      const recorded = this.machines.get(machine);
      if (recorded.foreign) recorded.claimsAhead ??= [...claimsByName.values()].filter((one) => one.machine === '');
    } else if (type === 'claim.deleting') claim.deleting = true;
    else for (const claims of [this.claims, claimsByName]) claims.delete(claim.name);
  }

  #applyToNode(event: Event, machine: Machine) {
    const { node } = machine;
    const { taints } = node;
    if (event.type === 'node.gone') machine.node = new Node();
    else
      assign(node, { ...event.after, exists: true }, ['exists', 'ready', 'cordoned', 'taints', 'shielded', 'problems']);
    const isForStartup = (key: string) => machine.owner.startupTaints.includes(key);
    if (event.type === 'node.registered') node.poolTaints = node.taints.filter((key) => !isForStartup(key));
    node.starting = (node.starting || event.type === 'node.registered') && node.taints.some(isForStartup);
    node.controllerTaints = controllersShare(event, node.controllerTaints, taints, node.taints);
    if (event.after?.shielded !== undefined) node.shieldedBy = node.shielded ? partyOf(event) : '';
    if (event.type === 'node.changed') trackOperatorsClosing(event, machine, taints);
    const problems = event.after?.problems as string[] | undefined;
    const showsTrouble = event.type === 'node.gone' || event.after?.ready === false || Boolean(problems?.length);
    machine.troubled ||= showsTrouble && event.actor !== 'controller';
    machine.underRepair = !node.ready || node.problems.length > 0 || (machine.underRepair && machine.draining);
    if (!machine.draining) machine.drainingSince = undefined;
    else if (event.actor === 'controller') machine.drainingSince ??= this.now;
  }

  #applyToPod(event: Event, pod: Pod) {
    if (event.type === 'pod.created') assign(pod, event.after, ['load', 'app', 'grace']);
    pod.clock = this.awareness;
    this.#pods.apply(
      event,
      pod,
      event.machine === undefined ? undefined : ensure(this.machines, event.machine, Machine),
    );
  }
}

const POOL_FIELDS = [
  'desired',
  'min',
  'max',
  'maxSurge',
  'maxUnavailable',
  'preserveMax',
  'revision',
  'deletePolicy',
  'drainTimeout',
  'maxDisrupted',
  'startupTaints',
  'suspended',
] as const;

/** Which entries of a list were put there by a controller, once the event has changed the list from `old` to `now`. */
function controllersShare(event: Event, share: string[], old: string[], now: string[]): string[] {
  return now.filter((entry) => (old.includes(entry) ? share.includes(entry) : event.actor === 'controller'));
}

/** A scenario that closes a Node and marks its machine plays an autoscaler, whose work a controller may take over. */
const CLOSED_FOR_REMOVAL = { cordonedByOperator: false, operatorTaints: [] };

function trackOperatorsClosing(event: Event, { node, markedBy }: Machine, oldTaints: string[]) {
  const byOperator = event.actor === 'scenario' && markedBy !== 'scenario';
  if (event.after?.cordoned !== undefined) node.cordonedByOperator = node.cordoned && byOperator;
  node.operatorTaints = node.taints.filter((key) =>
    oldTaints.includes(key) ? node.operatorTaints.includes(key) : byOperator,
  );
}

function applyToFault(event: Event, fault: Fault) {
  if (event.type === 'fault.fired') fault.fired++;
  else if (event.type !== 'fault.waived') fault.open = event.type === 'fault.opened';
}

function capExcessFromAutoscaler(pool: Pool) {
  if (pool.excessFromAutoscaler > pool.excess) pool.excessFromAutoscaler = pool.excess;
}

function assign<T extends object>(entity: T, values: Values | undefined, fields: readonly (keyof T & string)[]) {
  for (const field of fields) {
    const value = values?.[field];
    if (value !== undefined) Object.assign(entity, { [field]: typeof value === 'number' ? BigInt(value) : value });
  }
}

function ensure<T extends object>(entities: Map<string, T>, name: string | undefined, Entity: new () => T): T {
  if (name === undefined) throw new Error('an event does not name its subject');
  if (!entities.has(name)) entities.set(name, Object.assign(new Entity(), { name }));
  return entities.get(name) as T;
}

function withDefault<T>(absent: () => T): { get(name: string): T } & Map<string, T> {
  const map = new Map<string, T>();
  return Object.assign(map, { get: (name: string): T => Map.prototype.get.call(map, name) ?? absent() });
}
