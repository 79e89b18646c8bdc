import { encodeObject } from './encode.ts';

export interface WatchEvent {
  type: 'ADDED' | 'MODIFIED' | 'DELETED' | 'BOOKMARK' | 'ERROR';
  object: object;
}

interface EventStream {
  /** One line of JSON to a chunk. */
  body: ReadableStream<Uint8Array>;
  send(event: WatchEvent): void;
  /** Ends the stream once the reader has had all that was sent. */
  end(): void;
  /** Ends the stream now. */
  drop(): void;
}

const encoder = new TextEncoder();

/** Events wait unencoded until they are read. `release` is called once, when no more can be sent. */
export function createEventStream(first: WatchEvent[], backlog: number, release: () => void): EventStream {
  let controller: ReadableStreamDefaultController<Uint8Array>;
  // `incoming` and `outgoing` are two stacks that form a queue. The opening events do not count towards the backlog,
  // because the reader has had no chance to read them yet.
  const opening = first.reverse();
  let outgoing: WatchEvent[] = [];
  let incoming: WatchEvent[] = [];
  let wanted = false;
  let ended = false;
  let closed = false;

  function flush() {
    if (closed) return;
    if (outgoing.length === 0) [outgoing, incoming] = [incoming.reverse(), outgoing];
    const event = wanted ? (opening.pop() ?? outgoing.pop()) : undefined;
    if (event) {
      wanted = false;
      controller.enqueue(encoder.encode(`{"type":"${event.type}","object":${encodeObject(event.object)}}\n`));
    }
    if (ended && !closed && opening.length + outgoing.length + incoming.length === 0) {
      closed = true;
      controller.close();
    }
  }

  function end() {
    if (!ended) release();
    ended = true;
    flush();
  }

  function drop() {
    opening.length = outgoing.length = incoming.length = 0;
    end();
  }

  const body = new ReadableStream<Uint8Array>(
    {
      start(started) {
        controller = started;
      },
      pull() {
        wanted = true;
        flush();
      },
      cancel() {
        closed = true;
        drop();
      },
    },
    { highWaterMark: 0 },
  );

  function send(event: WatchEvent) {
    if (ended) return;
    incoming.push(event);
    if (incoming.length + outgoing.length > backlog) drop();
    else flush();
  }

  return { body, send, end, drop };
}
