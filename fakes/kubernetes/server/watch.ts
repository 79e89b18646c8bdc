import type { Change, Listener } from './collection.ts';
import { createEventStream, type WatchEvent } from './event-stream.ts';
import { withValue } from './json.ts';
import { invalidListOptions } from './list.ts';
import { type Operation, servedAs } from './operation.ts';
import { checkReached, flagParameter, integerParameter } from './query.ts';
import { type Selection, selectionOf } from './selection.ts';
import { collectionOf } from './state.ts';
import { expired } from './status.ts';

/** No client may count on a bookmark's time. All watches get theirs on the minute, which wakes an idle client only once. */
const BOOKMARK_INTERVAL_MS = 60_000;
/** Timers overflow beyond 2^31 ms. */
const MAX_TIMEOUT_SECONDS = 2_000_000;

/** Takes the request and not its signal: Node stops passing on an abort once the request has been collected. */
export function watch(operation: Operation, request: Pick<Request, 'signal'>): ReadableStream<Uint8Array> {
  const { state, type, query } = operation;
  const selection = selectionOf(operation);
  const collection = collectionOf(state, type);
  const from = integerParameter(query, 'resourceVersion') ?? 0;
  const timeout = Math.min(integerParameter(query, 'timeoutSeconds') ?? 0, MAX_TIMEOUT_SECONDS);
  const bookmarks = flagParameter(query, 'allowWatchBookmarks');
  const opening = openingEvents(operation, selection, from);
  const refused = opening[0]?.type === 'ERROR';

  const listener: Listener = {
    onChange(change) {
      const event = change.revision > from && eventFor(operation, selection, change);
      if (event) stream.send(event);
    },
    onEnd: () => stream.end(),
  };
  const sendBookmark = () => bookmarks && state.revision >= from && stream.send(bookmark(operation));
  const nextBookmark = (): (() => void) =>
    state.clock.after(BOOKMARK_INTERVAL_MS - (state.clock.now() % BOOKMARK_INTERVAL_MS), () => {
      cancelBookmark = nextBookmark();
      sendBookmark();
    });
  const expire = () => {
    sendBookmark();
    stream.end();
  };
  let cancelBookmark = bookmarks ? nextBookmark() : undefined;
  const cancelTimeout = timeout > 0 ? state.clock.after(timeout * 1000, expire) : undefined;

  const stream = createEventStream(opening, state.limits.backlog, () => {
    collection.listeners.delete(listener);
    request.signal.removeEventListener('abort', stream.drop);
    cancelBookmark?.();
    cancelTimeout?.();
  });
  collection.listeners.add(listener);
  request.signal.addEventListener('abort', stream.drop);
  if (request.signal.aborted) stream.drop();
  if (refused) stream.end();
  return stream.body;
}

function openingEvents(operation: Operation, selection: Selection, from: number): WatchEvent[] {
  const { state, type, query } = operation;
  const initial = flagParameter(query, 'sendInitialEvents');
  if ((query.get('resourceVersionMatch') ?? '') !== (initial === undefined ? '' : 'NotOlderThan')) {
    throw invalidListOptions(
      'resourceVersionMatch',
      'a watch sets it to NotOlderThan with sendInitialEvents, or neither',
    );
  }
  if (initial ?? from === 0) {
    checkReached(from, state.revision);
    const objects = selection.candidates(state.revision).filter(selection.matches);
    const events = objects.map((object): WatchEvent => ({ type: 'ADDED', object: servedAs(type, object) }));
    if (initial && flagParameter(query, 'allowWatchBookmarks')) {
      events.push(bookmark(operation, { 'k8s.io/initial-events-end': 'true' }));
    }
    return events;
  }
  if (from === 0) return [];
  const collection = collectionOf(state, type);
  if (from < collection.horizon) {
    return [{ type: 'ERROR', object: expired(`too old resource version: ${from} (${collection.horizon})`).body }];
  }
  return collection.changesAfter(from).flatMap((change) => eventFor(operation, selection, change) ?? []);
}

/** An object that enters the selection is added, and one that leaves is deleted, in its last state that matched. */
function eventFor({ type }: Operation, { matches }: Selection, change: Change): WatchEvent | undefined {
  const { object, before, deleted } = change;
  const matched = before !== undefined && matches(before);
  if (!deleted && matches(object)) return { type: matched ? 'MODIFIED' : 'ADDED', object: servedAs(type, object) };
  if (!matched) return undefined;
  const last = deleted ? object : withValue(before, 'metadata.resourceVersion', object.metadata.resourceVersion);
  return { type: 'DELETED', object: servedAs(type, last) };
}

function bookmark({ state, type: { apiVersion, kind } }: Operation, annotations?: Record<string, string>): WatchEvent {
  return {
    type: 'BOOKMARK',
    object: { apiVersion, kind, metadata: { resourceVersion: String(state.revision), annotations } },
  };
}
