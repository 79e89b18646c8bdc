import type { Event } from '../../../model/event.ts';
import { processOf } from '../../../model/process-name.ts';
import type { Recording } from '../page-data.ts';
import { sentence, weightOf } from './words.ts';

/** These can recur at every loop for as long as a fault is open, which may be hours. */
const RECURRING = new Set(['request', 'fault.fired', 'note']);

/** A recording with what the timeline, the list and the printed page all need to know about its events. */
export interface Outline extends Recording {
  bySeq: Map<number, Event>;
  violating: Set<number>;
  /** For the first of several like events with no change between them: how many there are, and the last one's time. */
  repeats: Map<Event, { count: number; until: number }>;
  /** As `weightOf`, except that a repeat is routine and a violation never is. */
  weigh(event: Event): number;
  /** The name of the event's actor. A controller goes by the name of its process when the run has several. */
  who(event: Event): string;
}

export function outlineOf(recording: Recording): Outline {
  const { events, violations } = recording;
  const violating = new Set(violations.map(({ seq }) => seq));
  const repeats: Outline['repeats'] = new Map();
  const repeated = new Set<Event>();
  const sinceChange = new Map<string, Event>();
  for (const event of events) {
    if (weightOf(event) === 0) continue;
    if (!RECURRING.has(event.type) || violating.has(event.seq)) {
      sinceChange.clear();
      continue;
    }
    const key = `${processOf(event)} ${sentence(event)}`;
    const first = sinceChange.get(key);
    if (first) {
      repeated.add(event);
      repeats.set(first, { count: (repeats.get(first)?.count ?? 1) + 1, until: event.time });
    } else sinceChange.set(key, event);
  }
  const areSeveral = new Set(events.flatMap((event) => processOf(event) ?? [])).size > 1;
  return {
    ...recording,
    bySeq: new Map(events.map((event) => [event.seq, event])),
    violating,
    repeats,
    weigh: (event) => (repeated.has(event) ? 0 : Math.max(weightOf(event), violating.has(event.seq) ? 3 : 0)),
    who: (event) => (areSeveral && processOf(event)) || event.actor,
  };
}
