import type { Event } from '../../model/event.ts';
import { isRead } from './page-data.ts';

const MOST_EVENTS = 20_000;
/** This many events before and after the first violation are kept, whatever their kind. */
const CONTEXT = 200;

/** The kinds of event, the most useful first. When a run is too long for the page, the last kinds are dropped. */
const KINDS = ['steps, faults and resizes', 'machine events', 'writes', 'Node events', 'pod events', 'reads'] as const;

function rankOf(event: Event): number {
  if (event.request) return isRead(event) ? 5 : 2;
  return { machine: 1, node: 3, pod: 4 }[event.type.split('.')[0] as string] ?? 0;
}

export const counted = (count: number): string => count.toLocaleString('en-US');

/** Chooses the events that a page can hold. Of a kind that does not fit, those nearest to the violation stay. */
export function selectEvents(events: Event[], violations: number[]): { kept: Event[]; leftOut: string[] } {
  if (events.length <= MOST_EVENTS) return { kept: events, leftOut: [] };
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
  for (const kind of kinds) {
    if (focus) kind.sort((a, b) => Math.abs(a.seq - focus) - Math.abs(b.seq - focus));
    for (const event of kind) if (kept.size < MOST_EVENTS) keep(event);
  }
  const dropped = kinds.flatMap((kind, rank) => {
    const count = kind.filter((event) => !kept.has(event)).length;
    return count > 0 ? `${counted(count)} ${KINDS[rank]}` : [];
  });
  return {
    kept: events.filter((event) => kept.has(event)),
    leftOut: [`For size: ${dropped.join(', ')}. The chart and the verdict count them all.`],
  };
}
