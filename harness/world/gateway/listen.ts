import { timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { BufferedRequest, BufferedResponse } from '../../../fakes/buffered.ts';
import { LIMITS } from '../../model/limits.ts';
import type { Handler } from './call.ts';

export interface Listener {
  url: string;
  close(): Promise<void>;
}

/**
 * How to serve a client that cannot reach this machine's loopback address, such as a container. Strangers may be able
 * to reach the wider address too, so every request must carry the token.
 */
export interface Exposure {
  /** The address to listen on. */
  bind: string;
  /** The name by which the client reaches that address. */
  host: string;
  token: string;
}

/**
 * Called at each new connection, when a request arrives, for each piece of a reply that is written, and when a request
 * ends. A clock that jumps while the controller sleeps uses it to learn that the controller is about to wake.
 */
export type OnActivity = () => void;

/** The two ways in which a Kubernetes client asks for a watch. No other reply is streamed. */
const WATCH = /[?&]watch=|\/watch\//;

/** Headers that are not passed on: they describe a single connection, or an encoding that `fetch` has undone. */
const HOP_HEADERS = new Set([
  'connection',
  'keep-alive',
  'transfer-encoding',
  'content-length',
  'content-encoding',
  'host',
  'proxy-authorization',
  'proxy-connection',
]);

/**
 * Serves a handler over HTTP, on loopback unless an exposure is given. When the handler rejects, the connection is
 * dropped. An exposure's token is the first segment of the path, because client-go sends no credentials over plain HTTP.
 */
export async function listen(
  handler: Handler,
  port = 0,
  exposure?: Exposure,
  onActivity: OnActivity = () => {},
): Promise<Listener> {
  const server = createServer({ requestTimeout: 0, keepAliveTimeout: 0, noDelay: true }, (incoming, outgoing) => {
    if (exposure) {
      const [, token = '', rest] = /^\/([^/?]*)\/?(.*)$/s.exec(`${incoming.url}`) ?? [];
      if (!isSame(token, exposure.token)) return void outgoing.writeHead(401).end("this needs the run's token\n");
      incoming.url = `/${rest}`;
    }
    const url = `http://127.0.0.1:${incoming.socket.localPort}${incoming.url}`;
    bridge(handler, url, incoming, outgoing, onActivity).catch(() => outgoing.destroy());
  });
  const listener = await openListener(server, port, exposure, onActivity);
  return exposure ? { ...listener, url: `${listener.url}/${exposure.token}` } : listener;
}

export function isSame(given: string, secret: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(secret)];
  return a.length === b.length && timingSafeEqual(a, b);
}

export function reportRequests(server: Server, onActivity: OnActivity): void {
  server.prependListener('request', (_incoming, outgoing) => {
    onActivity();
    outgoing.on('close', () => onActivity());
  });
}

export async function openListener(
  server: Server,
  port: number,
  exposure: Exposure | undefined,
  onActivity: OnActivity,
): Promise<Listener> {
  server.on('connection', () => onActivity());
  reportRequests(server, onActivity);
  await once(server.listen(port, exposure?.bind ?? '127.0.0.1'), 'listening');
  return {
    url: `http://${exposure?.host ?? '127.0.0.1'}:${(server.address() as AddressInfo).port}`,
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}

/** Has the handler answer one request, which it sees as a request for `url`. */
export async function bridge(
  handler: Handler,
  url: string,
  incoming: IncomingMessage,
  outgoing: ServerResponse,
  onActivity: OnActivity,
) {
  const { method = 'GET' } = incoming;
  const chunks: Buffer[] = [];
  let size = 0;
  incoming.on('data', (chunk: Buffer) => {
    size += chunk.length;
    if (size <= LIMITS.requestBytes) chunks.push(chunk);
  });
  await new Promise((resolve, reject) => incoming.on('end', resolve).on('error', reject));
  if (size > LIMITS.requestBytes)
    return void outgoing.writeHead(413).end(`the limit is ${LIMITS.requestBytes} bytes\n`);

  // Only a watch outlasts its client's interest, so no other request needs to hear of a hang-up.
  const hangUp = WATCH.test(`${incoming.url}`) ? new AbortController() : undefined;
  if (hangUp) outgoing.on('close', () => outgoing.writableFinished || hangUp.abort());
  const headers = Object.entries(incoming.headers).flatMap(([name, value]): [string, string][] =>
    HOP_HEADERS.has(name) ? [] : [[name, `${value}`]],
  );
  const body = size > 0 && method !== 'GET' && method !== 'HEAD' ? Buffer.concat(chunks) : undefined;
  const fields = { method, headers, body };
  const response = await handler(
    hangUp ? new Request(url, { ...fields, signal: hangUp.signal }) : new BufferedRequest(url, fields),
  );

  const replyHeaders = [...response.headers].filter(([name]) => !HOP_HEADERS.has(name)).flat();
  if (!hangUp || !response.body) {
    // A whole reply goes out in a single write, which wakes the client only once.
    const whole = response instanceof BufferedResponse ? response.content : Buffer.from(await response.arrayBuffer());
    outgoing.writeHead(response.status, [...replyHeaders, 'content-length', `${Buffer.byteLength(whole)}`]).end(whole);
    return onActivity();
  }
  outgoing.writeHead(response.status, replyHeaders);
  // A watch's client waits for the headers, and the first event may be far off.
  outgoing.flushHeaders();
  onActivity();
  await stream(response.body, outgoing, onActivity);
}

/** Writes a body piece by piece. Node's `pipeline` would do, but costs more than most watches do in all. */
async function stream(body: ReadableStream<Uint8Array>, outgoing: ServerResponse, onActivity: OnActivity) {
  const reader = body.getReader();
  let goOn = () => {};
  const cancel = () => {
    reader.cancel().catch(() => {});
    goOn();
  };
  if (outgoing.destroyed) return cancel();
  outgoing.on('close', cancel).on('drain', () => goOn());
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const hasRoom = outgoing.write(piece.value);
    onActivity();
    if (!hasRoom && !outgoing.destroyed)
      await new Promise<void>((resolve) => {
        goOn = resolve;
      });
  }
  outgoing.end();
}
