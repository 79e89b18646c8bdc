import type { Readable } from 'node:stream';
import type { ApiServer } from '../../../../fakes/kubernetes/api.ts';

export interface WireRequest {
  method: string;
  /** Only its path and query count. */
  url: URL;
  headers: Record<string, string>;
  body?: Buffer;
  signal?: AbortSignal;
}

export interface WireReply {
  status: number;
  headers: Record<string, string>;
  body: Buffer;
  /** A watch has this in place of a body. Destroying it ends the request. */
  stream?: Readable;
}

/** The one form in which requests travel to a real server, whether they began as `fetch` or as `call`. */
export type Send = (request: WireRequest) => Promise<WireReply>;

/** The client's headers that reach the server. Its credentials and impersonation headers are left out on purpose. */
const FORWARDED_HEADERS = ['accept', 'content-type', 'user-agent'];

export function toApiServer(send: Send): ApiServer {
  return {
    async call({ method, path, contentType = 'application/json', body }) {
      const reply = await send({
        method,
        url: new URL(path, 'https://cluster'),
        headers: { accept: 'application/json', 'content-type': contentType, 'user-agent': 'scalesafe' },
        body: body === undefined ? undefined : Buffer.from(typeof body === 'string' ? body : JSON.stringify(body)),
      });
      reply.stream?.destroy();
      return { status: reply.status, body: parseJson(reply.body) ?? reply.body.toString() };
    },
    async fetch(request) {
      const { status, headers, body, stream } = await send({
        method: request.method,
        url: new URL(request.url),
        headers: Object.fromEntries([...request.headers].filter(([name]) => FORWARDED_HEADERS.includes(name))),
        body: request.body ? Buffer.from(await request.arrayBuffer()) : undefined,
        signal: request.signal,
      });
      if (stream) return new Response(toWebStream(stream, request), { status, headers });
      return new Response(body.length > 0 ? body : null, { status, headers });
    },
  };
}

export function parseJson<T = unknown>(bytes: Buffer | undefined): T | undefined {
  try {
    return JSON.parse(bytes?.toString() ?? '');
  } catch {
    return undefined;
  }
}

/** When the connection breaks, the watch simply ends, which clients expect. Their next request gets the error. */
function toWebStream(stream: Readable, request: Request): ReadableStream<Uint8Array> {
  const chunks = stream[Symbol.asyncIterator]();
  let cancelled = false;
  return new ReadableStream({
    async pull(controller) {
      const chunk = await chunks.next().catch(() => undefined);
      if (cancelled) return;
      if (request.signal.aborted) controller.error(request.signal.reason);
      else if (chunk === undefined || chunk.done) controller.close();
      else controller.enqueue(chunk.value);
    },
    cancel() {
      cancelled = true;
      stream.destroy();
    },
  });
}
