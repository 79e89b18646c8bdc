import { CATCH_UP_MS } from '../model/awareness.ts';
import { changesFleet, type Event } from '../model/event.ts';
import { isReplica, processOf } from '../model/process-name.ts';

const UNTESTED = 'so no election was tested';

const OF_THE_FLEET = /^(pool|set|machine|claim|node|pod)\./;

/** Each of these can keep a leader from renewing its Lease. */
const UPSETS: readonly Event['type'][] = ['process.killed', 'process.exited', 'process.paused', 'fault.fired'];

/**
 * Why the journal does not show that the replicas obeyed their Lease, if it does not. Steps find the leader by that
 * Lease, so they would have been aimed at a process that was no different from the others.
 */
export const doubtOfElection = (events: readonly Event[]): string | undefined =>
  workWithoutLease(events) ?? needlessTakeovers(events) ?? absentCandidate(events);

/** A refused write counts too, since a standby that races its leader may lose every time. */
function isWork(event: Event): boolean {
  const names = event.request?.names ?? [];
  return changesFleet(event) || (names.includes('write') && names.some((name) => OF_THE_FLEET.test(name)));
}

/** A deposed leader is not held to this. It cannot know at once, and what it does then is the contract's to judge. */
function workWithoutLease(events: readonly Event[]): string | undefined {
  const haveHeld = new Set<number>();
  for (const event of events) {
    const { replica, request, seq } = event;
    if (replica === undefined) continue;
    // A write whose reply was dropped has no status, and may well have taken effect.
    if (request?.names.includes('lease.write') && (request.status ?? 200) < 300) haveHeld.add(replica);
    else if (!haveHeld.has(replica) && isWork(event))
      return `The ${processOf(event)} wrote to the fleet (event ${seq}) though it had never held the Lease, ${UNTESTED}.`;
  }
  return undefined;
}

/** A leader that is starved of CPU may lose its Lease once for no reason that the journal shows, but it then exits. */
function needlessTakeovers(events: readonly Event[]): string | undefined {
  let elections = 0;
  for (const { type, seq } of events) {
    if (UPSETS.includes(type)) elections = 0;
    else if (type === 'process.elected' && ++elections > 2)
      return `The replicas kept taking the Lease from each other (event ${seq}) though nothing had happened to its holder, ${UNTESTED}.`;
  }
  return undefined;
}

/**
 * A standby whose leader is always first has nothing to write, whether or not it waits for the Lease. But one that does
 * wait must ask for it. A replica that was stopped, or has only just started, may not have got that far.
 */
function absentCandidate(events: readonly Event[]): string | undefined {
  const haveAsked = new Set<string | undefined>();
  const runningSince = new Map<string | undefined, number>();
  const overdue = new Set<string | undefined>();
  for (const event of events) {
    const { type, text, time, request } = event;
    for (const [name, since] of runningSince) if (time - since >= CATCH_UP_MS) overdue.add(name);
    if (type === 'process.started' || type === 'process.resumed') runningSince.set(text, time);
    else if (type.startsWith('process.') && UPSETS.includes(type)) runningSince.delete(text);
    else if (request?.names.some((name) => name.startsWith('lease.'))) haveAsked.add(processOf(event));
  }
  const absent = [...overdue].find((name) => isReplica(`${name}`) && !haveAsked.has(name));
  return absent && `The ${absent} never asked for the Lease, ${UNTESTED}.`;
}
