import { bytesOf } from '../../../fakes/buffered.ts';
import type { Happening, Role } from '../../model/event.ts';
import { authorOf, type Recorder } from '../recorder.ts';
import type { Api, Backend, Call, Exchange, Handler, Review } from './call.ts';
import { describeRequest, describeUnmodelled } from './describe.ts';
import type { Diversion, Interceptor } from './interceptor.ts';
import { createRelay } from './relay.ts';

/** All of a controller's traffic passes through here, to be named, recorded and faulted. */
export interface Gateway {
  /** Each process gets handlers of its own. `replica` is absent for a controller that runs alone. */
  handler(role: Role, api: Api, replica?: number): Handler;
  /** Adds a fault's interceptor, and returns the function that removes it. */
  intercept(interceptor: Interceptor): () => void;
  /** Whether a write is still unanswered, or a fault is holding back a watch's events. */
  busy(): boolean;
  /** Ends every watch. Later requests are never answered. */
  close(): void;
}

interface GatewayOptions {
  backends: Partial<Record<Api, Backend>>;
  recorder: Recorder;
  onRequest(exchange: Exchange): void;
  /** Called when a request arrives and when a write has been answered, so that barriers can check again. */
  onProgress(): void;
  /** Called when a backend throws. The cluster or the platform is then broken, and the run cannot go on. */
  onError(error: unknown): void;
}

/** Passes a request on to its backend. */
type Forward = () => Promise<Response>;

const NEVER = () => new Promise<never>(() => {});
const NO_SUBJECT = { pool: undefined, pools: undefined, machine: undefined, machines: undefined };

export function createGateway({ backends, recorder, onRequest, onProgress, onError }: GatewayOptions): Gateway {
  const interceptors = new Set<Interceptor>();
  const relay = createRelay();
  const noted = new Set<string>();
  let writing = 0;
  let closed = false;

  /** Records each distinct unmodelled call once, however often a controller repeats it. */
  function noteUnmodelled(exchange: Exchange, response: Response, review: Review | undefined) {
    const note = describeUnmodelled(exchange, response, review);
    if (!note || noted.has(JSON.stringify(note))) return;
    noted.add(JSON.stringify(note));
    recorder.record(note, { actor: 'platform' });
  }

  async function commit(backend: Backend, exchange: Exchange, forward: Forward): Promise<[Response, Review?]> {
    const { role, call } = exchange;
    if (!exchange.names.includes('write')) {
      const response = await forward();
      recorder.record(describeRequest(exchange, response.status), authorOf(exchange));
      return [response];
    }
    const write = async (): Promise<[[Response, Review?], Happening]> => {
      // The world may have changed while the write was held or queued, and a write that would have lowered a pool may
      // now raise it.
      if (recorder.events.length > exchange.namedAt)
        Object.assign(exchange, NO_SUBJECT, backend.name(call), { isLate: true });
      const conclude = backend.review?.(call, role);
      const response = await forward();
      const absorbed = response.ok && backend.absorb ? await backend.absorb(call, response) : response;
      const review = conclude?.(response);
      return [[absorbed, review], describeRequest(exchange, response.status, review?.changes)];
    };
    return recorder.request(role, write, exchange.replica);
  }

  async function divert(ask: (interceptor: Interceptor) => ReturnType<NonNullable<Interceptor['before']>>) {
    for (const interceptor of [...interceptors]) {
      const diversion = interceptors.has(interceptor) ? await ask(interceptor) : undefined;
      if (diversion !== undefined) return diversion;
    }
    return undefined;
  }

  async function serve(backend: Backend, exchange: Exchange, forward: Forward): Promise<Response | 'drop'> {
    const reply = (diversion: Diversion) =>
      typeof diversion === 'number' ? backend.refuse(diversion, exchange.call) : diversion;
    const early = await divert((interceptor) => interceptor.before?.(exchange));
    if (closed) return NEVER();
    if (early !== undefined) {
      const response = reply(early);
      recorder.record(describeRequest(exchange, response === 'drop' ? undefined : response.status), authorOf(exchange));
      return response;
    }
    let [response, review] = await commit(backend, exchange, forward);
    noteUnmodelled(exchange, response, review);
    if (exchange.watch && response.ok) {
      response = relay.pass(response, () =>
        [...interceptors].flatMap((interceptor) => interceptor.stream?.(exchange) ?? []),
      );
    }
    const late = await divert((interceptor) => interceptor.after?.(exchange, response));
    if (late === undefined) return response;
    if (exchange.watch) void response.body?.cancel();
    return reply(late);
  }

  async function handle(sender: Pick<Exchange, 'role' | 'replica'>, api: Api, incoming: Request): Promise<Response> {
    const { method, headers } = incoming;
    const bytes = await bytesOf(incoming);
    if (closed) return NEVER();
    const call: Call = {
      method,
      url: new URL(incoming.url),
      headers,
      body: bytes?.toString() ?? '',
      bytes,
    };
    // A write is forwarded without its sender's abort signal, because it takes effect even if the sender has died.
    const request = () =>
      method === 'GET' && incoming instanceof Request && call.url.href === incoming.url
        ? incoming
        : new Request(call.url, { method, headers, body: bytes });
    let outcome: Response | 'drop' = 'drop';
    let weight = 0;
    try {
      const backend = backends[api] as Backend;
      const forward = () => (backend.answer ? backend.answer(call, incoming) : backend.fetch(request()));
      const exchange = { ...sender, api, call, namedAt: recorder.events.length, ...backend.name(call) };
      weight = Number(exchange.names.includes('write'));
      writing += weight;
      onRequest(exchange);
      onProgress();
      outcome = await serve(backend, exchange, forward);
    } catch (error) {
      if (!closed && !(method === 'GET' && incoming.signal.aborted)) onError(error);
    } finally {
      writing -= weight;
      if (weight > 0) onProgress();
    }
    if (outcome === 'drop') throw new TypeError('fetch failed: the connection was lost');
    return outcome;
  }

  return {
    handler: (role, api, replica) => (request) => handle({ role, replica }, api, request),
    intercept(interceptor) {
      interceptors.add(interceptor);
      return () => void interceptors.delete(interceptor);
    },
    busy: () => writing > 0 || relay.behind(),
    close() {
      closed = true;
      relay.close();
    },
  };
}
