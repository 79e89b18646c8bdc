import { changesFleet, type Event, type Role } from '../model/event.ts';
import type { Fleet } from '../model/fleet.ts';

/** The last piece of work that a controller can be given: to add a machine, or to remove one. */
export type Work = 'grow' | 'shrink';

/** Whether this event is the controller in this role doing that work. */
export function doesWork(event: Event, role: Role, work: Work): boolean {
  if (event.role !== role) return false;
  if (event.type === 'pool.resized' || event.type === 'set.resized') {
    return Number(event.after?.desired) > Number(event.before?.desired) === (work === 'grow');
  }
  return event.type === (work === 'grow' ? 'machine.created' : 'machine.deleting');
}

/** Whether this event, which the fleet has yet to see, ends a pod or removes a machine that runs one. Daemons do not count. */
export function endsWorkload({ type, machine, pod }: Event, fleet: Fleet): boolean {
  const isWorkload = (one?: { load: string }) => one !== undefined && one.load !== 'daemon';
  if (type === 'machine.deleting' || type === 'node.gone')
    return !!fleet.machines.get(`${machine}`)?.pods.some(isWorkload);
  return ['pod.evicted', 'pod.deleted', 'pod.killed'].includes(type) && isWorkload(fleet.pods.get(`${pod}`));
}

/** Why the journal does not show that the controller was alive to the end, if it does not. */
export function doubtOfLife(events: readonly Event[], role: Role): string | undefined {
  const offers = events.filter(({ type }) => type === 'liveness.offered');
  const isAnswered = ({ seq, after }: Event) =>
    events.slice(seq).some((event) => doesWork(event, role, after?.work as Work));
  if (offers.some(isAnswered)) return undefined;
  const hasWorked = events.slice(0, offers[0]?.seq).some((event) => event.role === role && changesFleet(event));
  const ignored = `It ignored its last piece of work: the scenario ${offers.map(({ text }) => text).join(', and then ')}.`;
  if (hasWorked) return offers.length > 0 ? `The controller fell silent, so it may have hung. ${ignored}` : undefined;
  return `The controller changed nothing, so nothing about it was tested.${offers.length > 0 ? ` ${ignored}` : ''}`;
}
