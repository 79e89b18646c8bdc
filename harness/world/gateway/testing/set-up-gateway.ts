import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { createVirtualClock } from '../../../../fakes/time/virtual-clock.ts';
import { createScrubber } from '../../../system/secrets/scrubber.ts';
import { createEventScrubber } from '../../event-scrubber.ts';
import { createRecorder } from '../../recorder.ts';
import { createGateway } from '../gateway.ts';

/** A gateway in front of these backends, with all that it reports collected. The word "hunter2" is its secret. */
export function setUpGateway(backends) {
  const scrub = createEventScrubber(createScrubber(['hunter2']), '').event;
  const recorder = createRecorder({
    clock: createVirtualClock(),
    scrub,
    onEvent() {},
    async flush() {},
    onSectionEnd() {},
  });
  const seen = { requests: [], errors: [], busyAtProgress: [] };
  const gateway = createGateway({
    backends,
    recorder,
    onRequest: (exchange) => seen.requests.push(exchange),
    onProgress: () => seen.busyAtProgress.push(gateway.busy()),
    onError: (error) => seen.errors.push(error),
  });
  const all = (type) => recorder.events.filter((event) => event.type === type);
  return { gateway, recorder, seen, all };
}

/** Lets every promise that can make progress do so. */
export async function drain() {
  for (let turns = 0; turns < 3; turns++) await yieldToEventLoop();
}

/** Whether a promise is still open once nothing more can happen. */
export function isPending(promise) {
  const settled = promise.then(
    () => false,
    () => false,
  );
  return Promise.race([settled, drain().then(() => true)]);
}

/** A promise that stays open until `open` is called. */
export function gate() {
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { opened, open };
}

/** A response whose body is written piece by piece. */
export function stream() {
  const state = { cancelled: false, push: undefined, end: undefined };
  const body = new ReadableStream({
    start(sink) {
      state.push = (text) => sink.enqueue(Buffer.from(text));
      state.end = () => sink.close();
    },
    cancel() {
      state.cancelled = true;
    },
  });
  return Object.assign(state, { response: new Response(body, { headers: { 'x-kind': 'stream' } }) });
}

/** Returns the function that reads a response's next piece as text, or nothing at its end. */
export function piecesOf(response) {
  const reader = response.body.getReader();
  const next = async () => (await reader.read().then(({ value }) => value && Buffer.from(value)))?.toString();
  return Object.assign(next, { cancel: () => reader.cancel() });
}
