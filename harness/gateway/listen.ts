import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { LIMITS } from '../limits.ts';
import type { Handler } from './call.ts';

export interface Listener {
  url: string;
  close(): Promise<void>;
}

/** These describe one connection, or an encoding that `fetch` has already undone. */
const HOP_HEADERS = new Set([
  'connection',
  'keep-alive',
  'transfer-encoding',
  'content-length',
  'content-encoding',
  'host',
]);

/** Serves a handler on loopback. When it rejects, the connection is dropped. */
export function listen(handler: Handler, port = 0): Promise<Listener> {
  const server = createServer({ requestTimeout: 0, keepAliveTimeout: 0, noDelay: true }, (incoming, outgoing) => {
    bridge(handler, incoming, outgoing).catch(() => outgoing.destroy());
  });
  return open(server, port);
}

/** A proxy that lets nothing through, so that a call meant for a real cloud is stopped and known. */
export function refuseEgress(onAttempt: (host: string) => void): Promise<Listener> {
  const server = createServer(({ headers }, outgoing) => {
    onAttempt(`${headers.host}`);
    outgoing.writeHead(403).end('scalesafe lets the controller under test reach only its fakes\n');
  });
  server.on('connect', ({ url }, socket) => {
    onAttempt(`${url}`);
    socket.on('error', () => {}).end('HTTP/1.1 403 Forbidden\r\n\r\n', () => socket.destroy());
  });
  return open(server, 0);
}

async function open(server: Server, port: number): Promise<Listener> {
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}

async function bridge(handler: Handler, incoming: IncomingMessage, outgoing: ServerResponse) {
  const { method = 'GET' } = incoming;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of incoming) {
    size += chunk.length;
    if (size <= LIMITS.requestBytes) chunks.push(chunk);
  }
  if (size > LIMITS.requestBytes)
    return void outgoing.writeHead(413).end(`the limit is ${LIMITS.requestBytes} bytes\n`);

  const hangUp = new AbortController();
  outgoing.on('close', () => outgoing.writableFinished || hangUp.abort());
  const headers = Object.entries(incoming.headers).flatMap(([name, value]): [string, string][] =>
    HOP_HEADERS.has(name) ? [] : [[name, `${value}`]],
  );
  const body = size > 0 && method !== 'GET' && method !== 'HEAD' ? Buffer.concat(chunks) : undefined;
  const url = `http://127.0.0.1:${incoming.socket.localPort}${incoming.url}`;
  const response = await handler(new Request(url, { method, headers, body, signal: hangUp.signal }));

  outgoing.writeHead(response.status, [...response.headers].filter(([name]) => !HOP_HEADERS.has(name)).flat());
  if (!response.body) return void outgoing.end();
  // A watch's client waits for the headers, and the first event may be far off.
  outgoing.flushHeaders();
  await pipeline(Readable.fromWeb(response.body), outgoing);
}
