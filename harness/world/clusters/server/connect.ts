import http from 'node:http';
import https from 'node:https';
import { setTimeout as delay } from 'node:timers/promises';
import type { ApiServer } from '../../../../fakes/kubernetes/api.ts';
import { parseTarget } from '../../../../fakes/kubernetes/target.ts';
import { pace } from './pace.ts';
import { type Send, toApiServer, type WireReply, type WireRequest } from './wire.ts';

export interface Endpoint {
  url: string;
  /** TLS settings and headers. Asked for on every request, because tokens expire. */
  credentials(): Promise<https.RequestOptions> | https.RequestOptions;
  /** Aborted, with the cause, by whoever can see the server exit. */
  exited?: AbortSignal;
}

/** Unconfined access to a real API server. */
export interface Connection {
  api: ApiServer;
  send: Send;
  /** Aborted with the cause once the server is known to be gone. Every request then fails with that cause. */
  died: AbortSignal;
  close(): void;
}

/** The server gives up on a request after 60 s, so one that is silent for longer has hung. */
const SILENCE_MS = 65_000;
/** We close an idle connection well before the server would (90 s), so that no request is sent on a closing one. */
const IDLE_MS = 30_000;
const CONNECT_MS = 8000;
/**
 * How long a failed request waits for news of the server's exit. The sockets close a moment before the exit is
 * reported, and the exit makes the better error message.
 */
const EXIT_REPORT_MS = 1000;
const RETURNED_HEADERS = ['content-type', 'retry-after', 'warning'];

export function connect({ url, credentials, exited }: Endpoint): Connection {
  const base = url.replace(/\/$/, '');
  const transport = base.startsWith('http:') ? http : https;
  const agent = new transport.Agent({ keepAlive: true, timeout: IDLE_MS });
  const death = new AbortController();
  const died = death.signal;
  died.addEventListener('abort', () => agent.destroy());
  exited?.addEventListener('abort', () => death.abort(exited.reason));

  function open(request: WireRequest, options: https.RequestOptions): Promise<http.IncomingMessage> {
    return new Promise((resolve, reject) => {
      const length = request.body && { 'content-length': request.body.length };
      const outgoing = transport.request(`${base}${request.url.pathname}${request.url.search}`, {
        agent,
        ...options,
        method: request.method,
        headers: { ...request.headers, ...length, ...options.headers },
        signal: request.signal,
      });
      const giveUpAfter = (ms: number) =>
        setTimeout(() => outgoing.destroy(new Error(`no answer in ${ms / 1000} s`)), ms);
      const timers = [giveUpAfter(SILENCE_MS)];
      outgoing.on('socket', (socket) => {
        if (!socket.connecting) return;
        const timer = giveUpAfter(CONNECT_MS);
        timers.push(timer);
        socket.once('connect', () => clearTimeout(timer));
      });
      const answered = () => timers.forEach(clearTimeout);
      outgoing.on('response', answered).on('close', answered).on('response', resolve).on('error', reject);
      outgoing.end(request.body);
    });
  }

  async function exchange(request: WireRequest): Promise<WireReply> {
    const incoming = await open(request, await credentials());
    const status = incoming.statusCode ?? 0;
    const names = RETURNED_HEADERS.filter((name) => name in incoming.headers);
    const headers = Object.fromEntries(names.map((name) => [name, String(incoming.headers[name])]));
    if (status === 200 && parseTarget(request.method, request.url)?.verb === 'watch') {
      return { status, headers, body: Buffer.alloc(0), stream: incoming };
    }
    return { status, headers, body: Buffer.concat(await incoming.toArray()) };
  }

  const send = pace(async (request) => {
    died.throwIfAborted();
    try {
      return await exchange(request);
    } catch (error) {
      request.signal?.throwIfAborted();
      if (exited) await delay(EXIT_REPORT_MS, undefined, { signal: died }).catch(() => died.throwIfAborted());
      const { message, code } = error as NodeJS.ErrnoException;
      const advice = `The API server at ${base} does not answer (${message || code}). Check that it is running.`;
      const failure = new Error(advice, { cause: error });
      // A single lost connection fails only the run that used it. If a second request fails too, the server is taken to
      // be gone, which ends the command.
      const probe = {
        method: 'GET',
        url: new URL('/version', base),
        headers: {},
        signal: AbortSignal.timeout(CONNECT_MS),
      };
      await exchange(probe).catch(() => death.abort(failure));
      throw died.reason ?? failure;
    }
  });

  return { api: toApiServer(send), send, died, close: () => agent.destroy() };
}
