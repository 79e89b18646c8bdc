import type { Event } from '../../model/event.ts';
import { counted } from './counted.ts';
import { isRead, isRefused } from './page-data.ts';

const MOST_EVENTS = 20_000;
/** This many events before and after the first violation are kept, whatever their kind. */
const CONTEXT = 200;

/** The kinds of event, the most useful first. When a run is too long for the page, the last kinds are dropped. */
const KINDS = [
  'pool or scenario event',
  'machine event',
  'refused request',
  'Node event',
  'pod event',
  'write',
  'read',
];
/** The kinds from here on are routine. A write that changed the fleet stays with its effect all the same. */
const ROUTINE = KINDS.indexOf('write');

function rankOf(event: Event): number {
  if (event.request) return isRefused(event) ? 2 : isRead(event) ? 6 : 5;
  return { machine: 1, node: 3, pod: 4 }[event.type.split('.')[0] as string] ?? 0;
}

/**
 * Chooses the events that a page can hold. Of a kind that does not fit, those nearest to the violation stay. Routine
 * requests are thinned evenly instead, because a stretch without any would look as if the controller had stopped.
 */
export function selectEvents(events: Event[], violations: number[], mostRoutine = MOST_EVENTS) {
  const [focus] = violations;
  const bySeq = (seq = 0) => events[seq - (events[0]?.seq ?? 0)];
  const kept = new Set<Event>();
  const keep = (event: Event | undefined) => {
    for (const one of [event, bySeq(event?.cause)]) if (one) kept.add(one);
  };
  for (const event of [events[0], events.at(-1), ...violations.map(bySeq)]) keep(event);
  if (focus) for (let seq = focus - CONTEXT; seq <= focus + CONTEXT; seq++) keep(bySeq(seq));

  const kinds = KINDS.map((): Event[] => []);
  for (const event of events) kinds[rankOf(event)]?.push(event);
  for (const kind of kinds.slice(0, ROUTINE)) {
    if (focus) kind.sort((a, b) => Math.abs(a.seq - focus) - Math.abs(b.seq - focus));
    for (const event of kind) if (kept.size < MOST_EVENTS) keep(event);
  }
  for (const kind of kinds.slice(ROUTINE)) {
    const rest = kind.filter((event) => !kept.has(event));
    const room = Math.min(rest.length, mostRoutine, MOST_EVENTS - kept.size);
    for (let index = 0; index < room; index++) keep(rest[Math.floor((index * rest.length) / room)]);
  }

  const missing = kinds.map((kind) => kind.filter((event) => !kept.has(event)).length);
  const dropped = missing.flatMap((count, rank) => (count > 0 ? counted(count, KINDS[rank]) : []));
  return {
    kept: events.filter((event) => kept.has(event)),
    allChanges: missing.slice(0, ROUTINE).every((count) => count === 0),
    leftOut: dropped.length > 0 ? [`For size: ${dropped.join(', ')}. The chart and the verdict count them all.`] : [],
  };
}
