import { describe, expect, test } from 'vitest';
import { UNMODELLED_HEADER } from '../../../fakes/unmodelled.ts';
import { LIMITS } from '../../model/limits.ts';
import { drain, gate, isPending, piecesOf, setUpGateway, stream } from './testing/set-up-gateway.ts';

/** An API with one number, the size of a pool. A POST sets it to the body. */
function setUp(overrides = {}) {
  const pool = { size: 3, received: [] };
  const platform = {
    name({ method, body, url }) {
      if (method === 'GET') return { names: ['pool.read', 'read'], watch: url.pathname === '/watch' };
      if (Number(body) === pool.size) return { names: ['write'] };
      return { names: [Number(body) > pool.size ? 'pool.raise' : 'pool.lower', 'write'], pool: 'workers' };
    },
    async fetch(request) {
      pool.received.push(request);
      if (request.method !== 'GET') pool.size = Number(await request.text());
      return new Response(`${pool.size}`);
    },
    refuse: (status, { method }) => new Response(`refused ${method}`, { status }),
    ...overrides,
  };
  const parts = setUpGateway({ platform });
  const send = (path, init?) => parts.gateway.handler('autoscaler', 'platform')(new Request(`http://api${path}`, init));
  const write = (body, init = {}) => send('/size', { method: 'POST', body, ...init });
  return { ...parts, pool, send, write };
}

describe('the journal', () => {
  test('gets each request with its sender, names, subject and status', async () => {
    const { send, write, all, seen } = setUp();
    expect(await (await send('/size?fresh=1')).text()).toBe('3');
    expect(await (await write('2')).text()).toBe('2');
    const sender = { actor: 'controller', role: 'autoscaler' };
    expect(all('request')).toMatchObject([sender, { ...sender, pool: 'workers' }]);
    expect(all('request').map(({ request }) => request)).toEqual([
      { method: 'GET', path: '/size?fresh=1', summary: 'GET /size', names: ['pool.read', 'read'], status: 200 },
      { method: 'POST', path: '/size', summary: 'POST /size', names: ['pool.lower', 'write'], status: 200, body: '2' },
    ]);
    expect(seen.requests).toMatchObject([{ api: 'platform', role: 'autoscaler' }, { names: ['pool.lower', 'write'] }]);
    expect(all('note')).toEqual([]);
  });

  test('gets the effects of a write after it, as the doing of its sender', async () => {
    const { write, recorder } = setUp({
      async absorb() {
        recorder.observe({ type: 'pool.resized' });
        return new Response('absorbed');
      },
    });
    expect(await (await write('2')).text()).toBe('absorbed');
    expect(recorder.events).toMatchObject([
      { type: 'request' },
      { type: 'pool.resized', role: 'autoscaler', cause: 1 },
    ]);
  });

  test('gets no effects from a write that was refused', async () => {
    const { write } = setUp({
      fetch: async () => new Response('conflict', { status: 409 }),
      absorb: async () => new Response('absorbed'),
    });
    expect(await (await write('2')).text()).toBe('conflict');
  });

  test('gets no secret, and only the start of a long body', async () => {
    const { send, all } = setUp({
      name: ({ method }) => ({ names: ['write'], summary: 'use hunter2', secret: method === 'PUT' }),
    });
    await send('/size?key=hunter2', { method: 'POST', body: `hunter2${'x'.repeat(LIMITS.recordedBodyChars)}` });
    await send('/size', { method: 'PUT', body: 'password' });
    const [long, secret] = all('request').map(({ request }) => request);
    expect(long).toMatchObject({ path: '/size?key=[secret]', summary: 'use [secret]' });
    expect(long.body).toBe(`[secret]${'x'.repeat(LIMITS.recordedBodyChars - 8)}`);
    expect(secret.body).toBeUndefined();
  });

  test('gets the first twenty fields that a write changed, those of the spec first', async () => {
    const labels = Array.from({ length: 21 }, (_, index) => ({
      path: `labels[${index}.spec]`,
      after: 'x'.repeat(300),
    }));
    const changes = [[...labels, { path: 'spec.hunter2', before: 'hunter2', after: 0 }], []];
    const { write, all } = setUp({ review: () => () => ({ changes: changes.shift() }) });
    await write('1');
    await write('2');
    const [many, none] = all('request').map(({ request }) => request);
    expect(many.changes.slice(0, 2)).toEqual([
      { path: 'spec.[secret]', before: '"[secret]"', after: '0' },
      { path: 'labels[0.spec]', after: `"${'x'.repeat(199)}` },
    ]);
    expect([many.changes.length, many.moreChanges]).toEqual([20, 2]);
    expect([none.changes, none.moreChanges]).toEqual([[], undefined]);
  });
});

describe('a call that is not modelled', () => {
  const fetch = async () => new Response(null, { status: 404, headers: { [UNMODELLED_HEADER]: 'Erase hunter2' } });
  const notes = ({ all }) => all('note').map(({ actor, after, text }) => [actor, after.unmodelled, text]);

  test('could have done harm if it is a write, even if a read was refused in the same words', async () => {
    const api = setUp({ fetch });
    for (const _repeat of [1, 2]) await api.send('/size').then(() => api.write('2'));
    expect(notes(api)).toEqual([
      ['platform', 'other', 'Not modelled, and refused: Erase [secret]'],
      ['platform', 'scaling', 'Not modelled, and refused: Erase [secret]'],
    ]);
  });

  test.each([
    ['PUT', 'scaling'],
    ['PATCH', 'scaling'],
    ['DELETE', 'scaling'],
    ['POST', 'other'],
  ])('that its platform takes for a read, with the method %s, is noted as %s', async (method, fate) => {
    const api = setUp({ fetch, name: () => ({ names: ['read'] }) });
    await api.send('/size', { method });
    expect(notes(api)).toEqual([['platform', fate, expect.any(String)]]);
  });

  test.each([
    [{ review: () => () => ({ unmodelled: 'set it' }) }, 'scaling', 'Not modelled, though accepted: set it'],
    [
      { fetch, review: () => () => ({ unmodelled: 'set it' }) },
      'scaling',
      'Not modelled, and refused: set it: Erase [secret]',
    ],
    [{ fetch, review: () => () => ({}) }, 'other', 'Not modelled, and refused: Erase [secret]'],
  ])("is noted as its API's review finds it (%#)", async (overrides, fate, text) => {
    const api = setUp(overrides);
    await api.write('2');
    expect(notes(api)).toEqual([['platform', fate, text]]);
  });
});

describe('an interceptor', () => {
  test.each([
    ['before', 503, 3, 503],
    ['after', 503, 2, 200],
  ])('that answers %s the write with %d sends the error of the API', async (at, status, size, recorded) => {
    const { gateway, write, pool, all } = setUp();
    gateway.intercept({ [at]: () => status });
    const response = await write('2');
    expect([response.status, await response.text(), pool.size]).toEqual([503, 'refused POST', size]);
    expect(all('request')).toMatchObject([{ actor: 'controller', role: 'autoscaler', request: { status: recorded } }]);
  });

  test.each([
    ['before', 3, undefined],
    ['after', 2, 200],
  ])('that drops the connection %s the write breaks nothing else', async (at, size, recorded) => {
    const { gateway, write, pool, all, seen } = setUp();
    gateway.intercept({ [at]: () => 'drop' });
    await expect(write('2')).rejects.toThrow('the connection was lost');
    expect([pool.size, all('request')[0].request.status, seen.errors]).toEqual([size, recorded, []]);
  });

  test('can answer in place of the API, and reads the real answer', async () => {
    const { gateway, send } = setUp();
    gateway.intercept({ after: async (_exchange, response) => new Response(`was ${await response.text()}`) });
    expect(await (await send('/size')).text()).toBe('was 3');
  });

  test('can pass the real answer on as its own', async () => {
    const { gateway, send } = setUp();
    gateway.intercept({ after: (_exchange, response) => response });
    expect(await (await send('/size')).text()).toBe('3');
  });

  test('is asked in the order in which it was added, until it is removed', async () => {
    const { gateway, send } = setUp();
    gateway.intercept({});
    const [removeFirst, removeSecond] = [429, 503].map((status) => gateway.intercept({ before: () => status }));
    expect((await send('/size')).status).toBe(429);
    removeFirst();
    expect((await send('/size')).status).toBe(503);
    removeSecond();
    expect((await send('/size')).status).toBe(200);
  });

  test('that is removed while an earlier one holds the request is not asked', async () => {
    const { gateway, send } = setUp();
    const hold = gate();
    gateway.intercept({ before: () => hold.opened });
    const remove = gateway.intercept({ before: () => 503 });
    const reply = send('/size');
    await drain();
    remove();
    hold.open();
    expect((await reply).status).toBe(200);
  });

  test('can change the query that the API gets', async () => {
    const { gateway, send, pool } = setUp();
    gateway.intercept({ before: ({ call }) => void call.url.searchParams.set('limit', '1') });
    await send('/size?limit=500', { headers: { authorization: 'me' } });
    expect([pool.received[0].url, pool.received[0].headers.get('authorization')]).toEqual([
      'http://api/size?limit=1',
      'me',
    ]);
  });
});

describe('a write that is held', () => {
  function holdWrite(body, init?) {
    const api = setUp();
    const hold = gate();
    api.gateway.intercept({ before: () => hold.opened });
    return { ...api, release: hold.open, reply: api.write(body, init) };
  }

  test('keeps the gateway busy until it is answered', async () => {
    const { gateway, release, reply, seen } = holdWrite('2');
    await drain();
    expect(gateway.busy()).toBe(true);
    release();
    await reply;
    expect(seen.busyAtProgress).toEqual([true, false]);
  });

  test.each([
    [1, { names: ['pool.raise', 'write'], pool: 'workers' }],
    [2, { names: ['write'], pool: undefined }],
  ])('is named again if the pool has meanwhile become %d', async (size, expected) => {
    const { pool, recorder, release, reply, all } = holdWrite('2');
    await drain();
    pool.size = size;
    recorder.record({ type: 'pool.resized' });
    release();
    await reply;
    expect(all('request').map(({ request, pool }) => ({ names: request.names, pool }))).toEqual([expected]);
  });

  test('takes effect though its sender has hung up', async () => {
    const sender = new AbortController();
    const { pool, release, reply } = holdWrite('2', { signal: sender.signal });
    await drain();
    sender.abort();
    release();
    await reply;
    expect([pool.size, pool.received[0].signal.aborted]).toEqual([2, false]);
  });

  test('never takes effect once the gateway is closed', async () => {
    const { gateway, pool, release, reply } = holdWrite('2');
    await drain();
    gateway.close();
    release();
    expect([await isPending(reply), pool.size]).toEqual([true, 3]);
  });
});

describe('a read', () => {
  test('neither makes the gateway busy nor waits for a write section', async () => {
    const { send, recorder, seen } = setUp();
    void recorder.writeSection({ actor: 'platform' }, () => gate().opened);
    expect((await send('/size')).status).toBe(200);
    expect(seen.busyAtProgress).toEqual([false]);
  });

  test('tells the API when its sender hangs up', async () => {
    const { send, pool } = setUp();
    const sender = new AbortController();
    await send('/size', { signal: sender.signal });
    sender.abort();
    expect(pool.received[0].signal.aborted).toBe(true);
  });
});

describe('a watch', () => {
  function watching() {
    const source = stream();
    return { ...setUp({ fetch: async () => source.response }), source };
  }

  test('keeps the gateway busy while a fault holds back a piece', async () => {
    const { gateway, send, source } = watching();
    const next = piecesOf(await send('/watch'));
    gateway.intercept({});
    source.push('one');
    expect(await next()).toBe('one');
    const lag = gate();
    gateway.intercept({ stream: ({ watch }) => watch && lag.opened });
    source.push('two');
    const piece = next();
    expect([await isPending(piece), gateway.busy()]).toEqual([true, true]);
    lag.open();
    expect([await piece, gateway.busy()]).toEqual(['two', false]);
  });

  test('is the only reply that a fault can hold back piece by piece', async () => {
    const { gateway, send } = setUp();
    gateway.intercept({ stream: () => gate().opened });
    expect(await isPending((await send('/size')).text())).toBe(false);
  });

  test('is ended at the API when a fault answers in its place', async () => {
    const { gateway, send, source } = watching();
    gateway.intercept({ after: () => 503 });
    await send('/watch');
    await drain();
    expect(source.cancelled).toBe(true);
  });

  test('ends when the gateway closes, which then takes no request', async () => {
    const { gateway, send, source, seen } = watching();
    const next = piecesOf(await send('/watch'));
    gateway.close();
    expect([await next(), source.cancelled]).toEqual([undefined, true]);
    expect([await isPending(send('/size')), seen.requests.length]).toEqual([true, 1]);
  });
});

describe('an API that throws', () => {
  const failure = new Error('the server has gone');
  const fetch = () => Promise.reject(failure);

  test.each([
    ['GET', false, [failure]],
    ['POST', true, [failure]],
    ['GET', true, []],
  ])('breaks the run, unless a reader had hung up (%s, hung up: %s)', async (method, hungUp, errors) => {
    const { send, seen, gateway } = setUp({ fetch });
    await expect(send('/size', { method, signal: hungUp ? AbortSignal.abort() : undefined })).rejects.toThrow(
      TypeError,
    );
    expect([seen.errors, gateway.busy()]).toEqual([errors, false]);
  });

  test('is not reported once the run is over', async () => {
    const end = gate();
    const { send, seen, gateway } = setUp({ fetch: () => end.opened.then(fetch) });
    const reply = send('/size');
    await drain();
    gateway.close();
    end.open();
    await expect(reply).rejects.toThrow(TypeError);
    expect(seen.errors).toEqual([]);
  });
});
