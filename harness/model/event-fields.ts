import type { EventType } from './event.ts';

/** The kinds of text whose values can be known before a run. */
export type Term =
  | 'pool'
  | 'set'
  | 'machine'
  | 'claim'
  | 'pod'
  | 'fault'
  | 'budget'
  | 'app'
  | 'load'
  | 'phase'
  | 'party'
  | 'policy'
  | 'process'
  | 'request'
  | 'step'
  | 'action'
  | 'fault kind'
  | 'work'
  | 'gap';

/** `count` is a whole number that is never negative. A type in brackets is a list of it. */
export type FieldType = 'bool' | 'int' | 'count' | 'text' | Term | readonly ['text' | Term];
type Fields = Readonly<Record<string, FieldType>>;

export const SUBJECTS = ['pool', 'set', 'machine', 'claim', 'pod'] as const;
export type Subject = (typeof SUBJECTS)[number];

/** What an expectation can read at one type of event. Any one event may carry only some of the fields. */
export interface EventFields {
  subjects?: readonly Subject[];
  /** The subject that this event brings into being. An expectation sees the fleet just before, and so without it. */
  creates?: Subject;
  before?: Fields;
  after?: Fields;
  /** What is certain just before every event of this type. */
  certain?: Readonly<Record<string, boolean>>;
}

const POOL_SETTINGS: Fields = {
  min: 'int',
  max: 'int',
  maxSurge: 'int',
  maxUnavailable: 'int',
  deletePolicy: 'policy',
  preserveMax: 'int',
  revision: 'int',
  protected: 'bool',
  suspended: ['process'],
  drainTimeout: 'count',
  maxDisrupted: 'count',
  startupTaints: ['text'],
};
const MACHINE_STATE: Fields = { phase: 'phase', set: 'set', revision: 'int', protected: 'bool' };
const NODE_STATE: Fields = { ready: 'bool', cordoned: 'bool', taints: ['text'], shielded: 'bool' };

const ofPool = { subjects: ['pool'] } as const;
const ofSet = { subjects: ['pool', 'set'] } as const;
const ofMachine = { subjects: ['pool', 'set', 'machine'] } as const;
const ofClaim = { subjects: ['pool', 'machine', 'claim'] } as const;
const ofPod = { subjects: ['pool', 'set', 'machine', 'pod'] } as const;
const changing = (fields: Fields) => ({ before: fields, after: fields });

export const EVENT_FIELDS: Record<EventType, EventFields> = {
  'pool.created': { creates: 'pool', after: { desired: 'int', zones: ['text'], ...POOL_SETTINGS } },
  'pool.resized': { ...ofPool, ...changing({ desired: 'int' }) },
  'pool.changed': { ...ofPool, ...changing(POOL_SETTINGS) },
  'pool.deleted': { ...ofPool, certain: { 'pool.deleted': false } },
  'set.created': { ...ofPool, creates: 'set', after: { revision: 'int', desired: 'int' } },
  'set.resized': { ...ofSet, ...changing({ desired: 'int' }) },
  'set.gone': ofSet,
  'machine.created': { ...ofSet, creates: 'machine', after: { ...MACHINE_STATE, zone: 'text' } },
  'machine.marked': { ...ofMachine, certain: { 'machine.marked': false } },
  'machine.unmarked': { ...ofMachine, certain: { 'machine.marked': true } },
  'machine.preserved': { ...ofMachine, certain: { 'machine.preserved': false } },
  'machine.released': { ...ofMachine, certain: { 'machine.preserved': true } },
  'machine.changed': { ...ofMachine, ...changing({ ...MACHINE_STATE, preserveRequested: 'bool', poweredOff: 'bool' }) },
  'machine.deleting': {
    ...ofMachine,
    after: { chosenBy: 'party' },
    certain: { 'machine.deleting': false, 'machine.gone': false, 'machine.exists': true, 'machine.live': true },
  },
  'machine.gone': {
    ...ofMachine,
    certain: { 'machine.deleting': true, 'machine.gone': false, 'machine.exists': true, 'machine.live': false },
  },
  'claim.created': { ...ofPool, creates: 'claim' },
  'claim.recorded': ofClaim,
  'claim.deleting': { ...ofClaim, certain: { 'claim.deleting': false } },
  'claim.gone': { ...ofClaim, certain: { 'claim.deleting': true } },
  'node.registered': { ...ofMachine, after: NODE_STATE, certain: { 'machine.node.exists': false } },
  'node.changed': { ...ofMachine, ...changing({ ...NODE_STATE, problems: ['text'] }) },
  'node.gone': { ...ofMachine, after: { running: 'bool' }, certain: { 'machine.node.exists': true } },
  'pod.created': { ...ofMachine, creates: 'pod', after: { load: 'load', app: 'app', grace: 'count' } },
  'pod.bound': ofPod,
  'pod.evicted': { ...ofPod, after: { grace: 'count' } },
  'pod.deleted': { ...ofPod, after: { grace: 'count', orderedBy: 'party' } },
  'pod.stopped': ofPod,
  'pod.killed': ofPod,
  'pod.removed': ofPod,
  'budget.changed': { after: { name: 'budget', allowed: 'count', healthy: 'count', required: 'count' } },
  request: ofMachine,
  step: { after: { step: 'step' } },
  note: { after: { unmodelled: 'gap', givenUp: 'bool' } },
  'operation.started': { ...ofMachine, after: { id: 'text', action: 'action', desired: 'count', doomed: 'bool' } },
  'operation.ended': { ...ofMachine, after: { id: 'text', action: 'action', failure: 'text' } },
  'fault.opened': { after: { kind: 'fault kind', optional: 'bool' } },
  'fault.fired': {},
  'fault.waived': { after: { givenUp: 'bool' } },
  'fault.cleared': {},
  'process.started': {},
  'process.killed': {},
  'process.exited': { after: { how: 'text', ms: 'count' } },
  'process.elected': {},
  'process.paused': {},
  'process.resumed': {},
  'time.advanced': { after: { ms: 'count', aged: 'bool' } },
  'run.started': {},
  'run.settled': { after: { restless: 'bool' } },
  'liveness.offered': { after: { work: 'work' } },
  'run.ended': {},
};

/** The fields of CEL's objects whose type is narrower than `string` or `int`. Every other `int` is a `count`. */
export const NARROW_FIELDS: Readonly<Record<string, Fields>> = {
  Pod: { name: 'pod', load: 'load', app: 'app' },
  Machine: {
    ...{ name: 'machine', pool: 'pool', set: 'set', phase: 'phase' },
    ...{ markedBy: 'party', chosenBy: 'party', deletedBy: 'party' },
  },
  Claim: { name: 'claim', pool: 'pool', machine: 'machine' },
  // Not every platform's API refuses a negative size, so a controller can write one.
  MachineSet: { name: 'set', desired: 'int' },
  Pool: {
    ...{ name: 'pool', desired: 'int', min: 'int', max: 'int', deletePolicy: 'policy', protectedBy: 'party' },
    ...{ suspended: ['process'], controllerSuspended: ['process'] },
  },
};
