import type { Event } from '../model/event.ts';
import { LIMITS } from '../model/limits.ts';

/** An event's size in the journal's file, beside its texts. */
const EVENT_BYTES = 250;

/** Returns a function that is shown each event, and says what has grown beyond its limit, if anything has. */
export function watchGrowth(): (event: Event) => string | undefined {
  const { journalEvents, journalBytes, requestsPerInstant } = LIMITS;
  let bytes = 0;
  let instant = { time: 0, requests: 0 };
  return ({ seq, time, request, text = '' }) => {
    bytes += EVENT_BYTES + 2 * (text.length + (request ? request.path.length + (request.body?.length ?? 0) : 0));
    if (time !== instant.time) instant = { time, requests: 0 };
    if (request && ++instant.requests > requestsPerInstant) {
      return `The controller sent ${instant.requests} requests while no time passed. Is it retrying without a pause?`;
    }
    if (seq <= journalEvents && bytes <= journalBytes) return undefined;
    return `The journal outgrew its limit at event ${seq}. Is the controller flooding its APIs?`;
  };
}
