import type { Event } from '../../../model/event.ts';
import { Fleet } from '../../../model/fleet.ts';
import { changeOf } from './find-breach.ts';

/** What surrounded one write to a pool: the circumstances that a drafted incident sets up again. */
export interface Signs {
  pool: string;
  /** The pool's size before the first of these signs. */
  size: number;
  /** The machines that the autoscaler chose to remove. */
  chosen: string[];
  /** How many machines it asked for, and whether they failed to come. */
  raised: number;
  shortage: boolean;
  /** A machine launched after the request had gone unmet, and before the write. This is the request to hold for it. */
  lateLaunch?: 'read' | 'write';
  /** The platform did not act on a chosen machine for long, or did not finish removing it. */
  stall?: { stage: 'reconcile' | 'terminate'; machine: string };
  refusal?: { request: string; status: number; times: number };
  lostReply: boolean;
  restart: boolean;
  /** By how much somebody else changed the size meanwhile. */
  othersChange: number;
  /** The write lowered the pool by more than any choice or unmet request accounts for. */
  unexplained: boolean;
}

/** How far before the write a sign may lie. A removal that is still unfinished counts however old it is. */
const LOOK_BACK_MS = 30 * 60_000;
/** A platform at work acts on a lowered size within seconds, and ends a machine within a few minutes. */
const STALLED_MS = { reconcile: 2 * 60_000, terminate: 5 * 60_000 };
/** A write this soon after a read leaves no moment between them at which a test could step in, but the write itself. */
const AT_ONCE_MS = 5000;

export function findSigns(all: Event[], write: Event): Signs {
  const pool = write.pool as string;
  const events = all.filter((event) => (event.pool ?? pool) === pool);
  const past = events.filter(({ seq }) => seq <= write.seq);
  const recent = past.filter(({ time }) => write.time - time <= LOOK_BACK_MS);
  const choices = unfinishedChoices(events, write);
  const raise = unmetRaise(recent, write) ?? (changeOf(write) > 0 ? write : undefined);
  const failed = recent.filter(({ role, request }) => role && request && isFailedResize(request));

  const begin = Math.min(write.seq, ...[...choices, raise, failed[0]].flatMap((event) => event?.seq ?? []));
  const episode = past.filter(({ seq }) => seq >= begin);
  const fleet = new Fleet();
  for (const event of past) if (event.seq < begin) fleet.apply(event);
  const { desired = 0n, live = 0n } = fleet.pools.get(pool) ?? {};
  // If the records begin in the middle of a shortage, the request itself is not in them.
  const size = Number(live > 0n && live < desired && !raise && choices.length === 0 ? live : desired);
  const raises = episode.filter((event) => event.role && changeOf(event) > 0);
  const raised = Number(desired) - size + sum(raises);
  const shortage = raised > 0 && changeOf(write) < 0;
  const isRefused = ({ request }: Event) => request?.status !== undefined && request.status !== 504;
  const refused = failed.filter(isRefused);
  const request = refused[0]?.request;
  return {
    pool,
    size,
    chosen: choices.map(({ machine }) => machine as string),
    raised,
    shortage,
    lateLaunch: shortage ? lateLaunchIn(raise ? episode : recent, write) : undefined,
    stall: choices.map((choice) => stallOf(choice, events, write)).find(Boolean),
    refusal: request && {
      request: request.names[0] as string,
      status: request.status as number,
      times: refused.length,
    },
    lostReply: refused.length < failed.length,
    restart: episode.some(({ type }) => type === 'process.started'),
    othersChange: sum(episode.filter(({ role, cause }) => !role && cause)),
    unexplained: !shortage && changeOf(write) < 0 && -sum(episode.filter(({ role }) => role)) > choices.length,
  };
}

const sum = (events: Event[]) => events.reduce((total, event) => total + changeOf(event), 0);

const isFailedResize = ({ names, status = 504 }: NonNullable<Event['request']>) =>
  (status === 409 || status === 429 || status >= 500) && names.some((name) => /^pool\.(lower|raise|write)$/.test(name));

/** The events in which the autoscaler chose a machine that had not gone by the time of the write. */
function unfinishedChoices(events: Event[], write: Event): Event[] {
  const seesEnds = events.some(({ type }) => type === 'machine.gone');
  const choices = new Map<string | undefined, Event>();
  for (const event of events.filter(({ seq }) => seq < write.seq)) {
    const { type, role, machine } = event;
    if (role && (type === 'machine.marked' || type === 'machine.deleting') && !choices.has(machine))
      choices.set(machine, event);
    if (type === 'machine.gone' || type === 'machine.unmarked') choices.delete(machine);
    // Where no record shows a machine's end, the platform's first step towards it has to stand for that.
    if (type === 'machine.deleting' && !role && !seesEnds) choices.delete(machine);
  }
  return [...choices.values()].filter(
    ({ type, time }) => seesEnds || type === 'machine.marked' || write.time - time <= LOOK_BACK_MS,
  );
}

function stallOf({ machine = '', time }: Event, events: Event[], write: Event): Signs['stall'] {
  const timeOf = (type: Event['type']) =>
    events.find((event) => event.type === type && event.machine === machine)?.time;
  const end = events.at(-1)?.time ?? time;
  const deleting = timeOf('machine.deleting');
  if ((deleting ?? end) - time >= STALLED_MS.reconcile) return { stage: 'reconcile', machine };
  const lingered =
    deleting !== undefined &&
    deleting < write.time &&
    (timeOf('machine.gone') ?? end) - deleting >= STALLED_MS.terminate;
  return lingered ? { stage: 'terminate', machine } : undefined;
}

/** The first of the raises that the write takes back, unless their machines all came promptly. */
function unmetRaise(recent: Event[], write: Event): Event | undefined {
  const resizes = recent.filter((event) => event.role && event !== write && changeOf(event) !== 0);
  const last = resizes.findLastIndex((event) => changeOf(event) > 0);
  const raises = resizes.slice(resizes.slice(0, last + 1).findLastIndex((event) => changeOf(event) < 0) + 1, last + 1);
  const [first] = raises;
  if (!first) return undefined;
  const launches = recent.filter(({ type, time }) => type === 'machine.created' && time >= first.time);
  const isPrompt = ({ time }: Event) => time - (raises.at(-1) as Event).time < STALLED_MS.reconcile;
  const hasFailures = recent.some(({ after, time }) => after?.launchFailed && time >= first.time);
  return hasFailures || launches.filter(isPrompt).length < sum(raises) ? first : undefined;
}

function lateLaunchIn(events: Event[], write: Event): Signs['lateLaunch'] {
  const launch = events.findLast(({ type, after }) => type === 'machine.created' && after?.phase === 'Pending');
  if (!launch) return undefined;
  const read = events.findLast(({ role, request }) => role && request?.names.includes('pool.read'));
  // If the autoscaler read the pool again after the launch and still counted wrong, it went by an older read.
  return read && (read.seq > launch.seq || write.time - read.time > AT_ONCE_MS) ? 'read' : 'write';
}
