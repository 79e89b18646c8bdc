import type { ApiServer, KubeObject } from '../../../../fakes/kubernetes/api.ts';
import { parseTarget, type Target } from '../../../../fakes/kubernetes/target.ts';
import type { RunClock } from '../run-clock.ts';
import { createRestamper } from './restamp.ts';
import { createWatchTracker } from './track-watches.ts';

/**
 * Puts a real API server on a fast-forwarded clock. The server keeps real time, so its timestamps are rewritten, and
 * the clock must not jump while a request is with it or a watch event is on its way from it.
 */
export function onRunTime(api: ApiServer, namespace: string, clock: RunClock): ApiServer {
  const restamp = createRestamper(clock);
  const watches = createWatchTracker(namespace, clock);

  function takeIn(target: Target | undefined, status: number, body: unknown) {
    if (target) watches.noteReply(target, status, body as Partial<KubeObject>);
    restamp(body);
  }

  /** Reads a watch eagerly, so that an event has arrived even while a `lag` keeps it from the controller. */
  function relay(target: Target, url: URL, source: ReadableStream<Uint8Array>): ReadableStream<Uint8Array> {
    const watch = watches.open(target, url);
    const encoder = new TextEncoder();
    let rest = '';
    const lines = new TransformStream<string, Uint8Array>(
      {
        transform(text, sink) {
          const whole = (rest + text).split('\n');
          rest = whole.pop() ?? '';
          for (const event of whole.filter(Boolean).map((line) => JSON.parse(line))) {
            restamp(event.object);
            sink.enqueue(encoder.encode(`${JSON.stringify(event)}\n`));
            watch.noteEvent(event);
          }
        },
      },
      undefined,
      { highWaterMark: Number.POSITIVE_INFINITY },
    );
    source.pipeThrough(new TextDecoderStream()).pipeTo(lines.writable).then(watch.close, watch.close);
    return lines.readable;
  }

  async function fetch(request: Request): Promise<Response> {
    const url = new URL(request.url);
    const target = url.searchParams.has('dryRun') ? undefined : parseTarget(request.method, url);
    const response = await api.fetch(request);
    if (!response.body || !response.headers.get('content-type')?.startsWith('application/json')) return response;
    if (target?.verb === 'watch' && response.ok) return new Response(relay(target, url, response.body), response);
    const body: unknown = await response.json();
    takeIn(target, response.status, body);
    return new Response(JSON.stringify(body), response);
  }

  return {
    fetch: (request) => clock.during(fetch(request)),
    call: (call) =>
      clock.during(
        api.call(call).then((reply) => {
          takeIn(parseTarget(call.method, new URL(call.path, 'http://cluster')), reply.status, reply.body);
          return reply;
        }),
      ),
  };
}
