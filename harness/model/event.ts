export const ROLES = ['autoscaler', 'machine-controller', 'provisioner'] as const;
export type Role = (typeof ROLES)[number];

export const ACTORS = ['controller', 'platform', 'scenario'] as const;

/** Who did something. A controller is identified by its role. */
export type Party = Role | 'platform' | 'scenario';

/** Every type of event that changes the fleet, with what it means. */
export const FLEET_EVENTS = {
  'pool.created': 'A pool exists.',
  'pool.resized': 'Its `desired` changed.',
  'pool.changed': 'Another of its settings changed.',
  'pool.deleted': 'Its deletion began. From then on it wants no machines.',
  'set.created': 'A machine set exists.',
  'set.resized': 'Its `desired` changed.',
  'set.gone': 'It was deleted.',
  'machine.created': 'A machine exists, though it may not run yet.',
  'machine.marked': 'It was marked as the one to go.',
  'machine.unmarked': 'The mark was withdrawn.',
  'machine.preserved': 'It is being kept for diagnosis.',
  'machine.released': 'It is kept no longer.',
  'machine.changed': 'Its phase, set, revision or protection changed, or it was powered off.',
  'machine.deleting': 'Its removal began, and cannot be undone. `after.chosenBy` says who picked it.',
  'machine.gone': 'Its removal ended.',
  'claim.created': "A provisioner's request for one machine exists.",
  'claim.recorded': 'It names the machine that was launched for it.',
  'claim.deleting': 'Its deletion began, and with it the removal of the machine that it names.',
  'claim.gone': 'Its deletion ended.',
  'node.registered': "A machine's Node joined the cluster.",
  'node.changed': 'Its readiness, cordon, taints, shield or `problems` (its other conditions that are True) changed.',
  'node.gone': 'It was deleted. `after.running` is set if its machine was still running.',
  'pod.created': 'A pod exists, pending or already on a machine.',
  'pod.bound': 'It was scheduled.',
  'pod.evicted': 'It was asked to stop through the eviction API. `after.grace` is how many seconds it was given.',
  'pod.deleted':
    'It was deleted, which no budget can refuse, or its time to stop was cut short. `after.grace` is how many seconds it was given, and `after.orderedBy` who deleted it or set the taint that did.',
  'pod.stopped': 'It finished stopping.',
  'pod.killed': 'It died with its machine, while running or within its grace period.',
  'pod.removed': 'The scenario took it away.',
  'budget.changed': 'The status of the disruption budget `after.name` was computed anew.',
} as const;

export const RUN_EVENTS = {
  request: 'A controller sent a request, and it was answered or refused.',
  step: 'A step of the contract began.',
  note: 'Something that the reader should know, such as a call that no fake models.',
  'operation.started':
    'A request began an operation on this machine or pool. `after.doomed` is set if `fail` will keep it from having any effect.',
  'operation.ended': 'The platform finished it. `after.failure` is set if it failed.',
  'fault.opened': 'A fault was armed.',
  'fault.fired': 'It had an effect.',
  'fault.waived': 'The contract went on without it, because the controller never sent the request.',
  'fault.cleared': 'It ended.',
  'process.started': 'A controller started.',
  'process.killed': 'It was killed.',
  'process.exited': 'It ended by itself, as `after.how` says, and is restarted after `after.ms`.',
  'process.elected': 'This replica took the Lease.',
  'process.paused': 'It was frozen.',
  'process.resumed': 'It runs again.',
  'time.advanced': 'Time was passed. `after.aged` says whether by shifting timestamps instead of waiting.',
  'run.started': 'The starting fleet is complete. Expectations apply from here.',
  'run.settled': 'The controller had its turns with no fault open. `after.restless` says that it never came to rest.',
  'liveness.offered':
    'The contract has ended, and the controller was given a last piece of work to show that it is alive. Expectations no longer apply.',
  'run.ended': 'The last event. A journal without it is incomplete.',
} as const;

export type EventType = keyof typeof FLEET_EVENTS | keyof typeof RUN_EVENTS;
export const EVENT_TYPES = Object.keys({ ...FLEET_EVENTS, ...RUN_EVENTS }) as [EventType, ...EventType[]];

export const OUTCOMES = ['completed', 'stuck', 'broken', 'interrupted'] as const;
export type RunOutcome = (typeof OUTCOMES)[number];

export type Values = Record<string, string | number | boolean | string[]>;

interface RequestRecord {
  method: string;
  path: string;
  /** A short form for people, such as `PUT clusters/demo` or `SetDesiredCapacity`. */
  summary: string;
  names: string[];
  /** Every machine that it is about, if there are several. The event's `machine` is the first of them. */
  machines?: string[];
  /** For a delete of machines that was held up on its way: the `seq` of the last event before it arrived. */
  arrivedAfter?: number;
  /** Absent if the connection was dropped. */
  status?: number;
  body?: string;
  /** The fields of the stored object that an accepted write changed. Values are JSON text, absent where the field was. */
  changes?: { path: string; before?: string; after?: string }[];
  /** How many further fields changed, beyond those listed. */
  moreChanges?: number;
}

/** An event before it is recorded, which gives it a sequence number, a time and an author. */
export interface Happening {
  type: EventType;
  pool?: string;
  set?: string;
  machine?: string;
  claim?: string;
  pod?: string;
  fault?: string;
  before?: Values;
  after?: Values;
  text?: string;
  request?: RequestRecord;
  outcome?: RunOutcome;
}

export interface Event extends Happening {
  seq: number;
  /** Milliseconds since the run began. */
  time: number;
  actor: (typeof ACTORS)[number];
  /** Which controller, when the actor is one. */
  role?: Role;
  /** Which of its replicas, counting from 1. It is absent for a controller that runs alone. */
  replica?: number;
  /** The `seq` of the request or step that led to this. */
  cause?: number;
}

export const partyOf = (event: Event): Party => event.role ?? (event.actor as Party);
/** Who is answerable for an event. For a pod that the platform deleted because of a taint, that is who set the taint. */
export const orderedBy = (event: Event): Party => (event.after?.orderedBy as Party | undefined) ?? partyOf(event);
export const isController = (party: string): boolean => (ROLES as readonly string[]).includes(party);
export const changesFleet = (event: Happening): boolean => event.type in FLEET_EVENTS;
