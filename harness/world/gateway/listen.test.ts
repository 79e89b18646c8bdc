import { once } from 'node:events';
import { request } from 'node:http';
import { connect } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { LIMITS } from '../../model/limits.ts';
import { listen } from './listen.ts';
import { gate, piecesOf, stream } from './testing/set-up-gateway.ts';

async function started(starting) {
  const listener = await starting;
  onTestFinished(listener.close);
  return listener.url;
}

test('carries the request to the handler and its reply back, on loopback', async () => {
  const url = await started(
    listen(async (incoming) => {
      const { method, headers } = incoming;
      const seen = { method, url: incoming.url, body: await incoming.text(), names: [...headers.keys()] };
      const stale = { 'content-encoding': 'gzip', 'content-length': '1' };
      return Response.json(seen, { status: 201, headers: { 'x-reply': 'yes', ...stale } });
    }),
  );
  const headers = { 'x-request': 'yes', 'keep-alive': 'timeout=5', 'transfer-encoding': 'chunked' };
  const [reply] = await once(request(`${url}/a?b=c`, { method: 'PUT', headers }).end('text'), 'response');
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  expect([reply.statusCode, reply.headers['x-reply'], reply.headers['content-encoding']]).toEqual([
    201,
    'yes',
    undefined,
  ]);
  expect(JSON.parse((await reply.toArray()).join(''))).toEqual({
    method: 'PUT',
    url: `${url}/a?b=c`,
    body: 'text',
    names: ['x-request'],
  });
});

test.each([
  ['GET', 'ignored'],
  ['HEAD', 'ignored'],
  ['DELETE', ''],
])('gives the handler no body for %s with "%s"', async (method, body) => {
  const url = await started(listen(async (incoming) => new Response(null, { status: incoming.body ? 400 : 204 })));
  const [reply] = await once(
    request(url, { method, headers: { 'content-length': body.length } }).end(body),
    'response',
  );
  await reply.toArray();
  expect(reply.statusCode).toBe(204);
});

test('takes a body up to the limit, and refuses a longer one', async () => {
  const url = await started(listen(async (incoming) => new Response(`${(await incoming.arrayBuffer()).byteLength}`)));
  const post = async (size) => {
    const reply = await fetch(url, { method: 'POST', body: Buffer.alloc(size) });
    return [reply.status, await reply.text()];
  };
  expect(await post(LIMITS.requestBytes)).toEqual([200, `${LIMITS.requestBytes}`]);
  expect(await post(LIMITS.requestBytes + 1)).toEqual([413, `the limit is ${LIMITS.requestBytes} bytes\n`]);
});

test('sends any reply but a watch whole, with its length, and reports that as activity', async () => {
  const onActivity = vi.fn();
  const listener = await listen(async () => new Response('four'), 0, undefined, onActivity);
  const [reply] = await once(request(`${listener.url}/stopwatch?nowatch=1`).end(), 'response');
  await reply.toArray();
  await listener.close();
  expect([reply.headers['content-length'], onActivity.mock.calls.length]).toEqual(['4', 4]);
});

test('drops the connection when the handler rejects', async () => {
  await expect(fetch(await started(listen(() => Promise.reject(new Error()))))).rejects.toThrow('fetch failed');
});

test("sends a watch's headers at once, and tells the handler when the client hangs up", async () => {
  const [source, hungUp] = [stream(), gate()];
  const url = await started(
    listen(async ({ signal }) => {
      signal.addEventListener('abort', hungUp.open);
      return source.response;
    }),
  );
  const next = piecesOf(await fetch(`${url}/pods?limit=1&watch=true`));
  source.push('one');
  expect(await next()).toBe('one');
  await next.cancel();
  await vi.waitFor(() => expect(source.cancelled).toBe(true), 60_000);
  await hungUp.opened;
});

test('does not take a finished reply for a client that hung up', async () => {
  const requests = [];
  const listener = await listen(async (incoming) => new Response(`${requests.push(incoming)}`));
  await (await fetch(`${listener.url}?watch=1`)).text();
  await listener.close();
  expect(requests[0].signal.aborted).toBe(false);
});

test('closes even while a reply is open, and frees its port', async () => {
  const listener = await listen(async () => stream().response);
  const reply = await fetch(`${listener.url}/api/v1/watch/pods`);
  await listener.close();
  await expect(reply.text()).rejects.toThrow();
  const port = Number(new URL(listener.url).port);
  expect(await started(listen(async () => new Response(), port))).toBe(listener.url);
});

test('reports each connection, request, piece of a reply and end as activity', async () => {
  const [source, answer, onActivity] = [stream(), gate(), vi.fn()];
  const url = await started(listen(() => answer.opened.then(() => source.response), 0, undefined, onActivity));
  const reaches = (count) =>
    vi.waitFor(() => expect(onActivity).toHaveBeenCalledTimes(count), { timeout: 60_000, interval: 2 });
  const socket = connect(Number(new URL(url).port), '127.0.0.1').resume();
  onTestFinished(() => void socket.destroy());
  await reaches(1);
  socket.write('GET /?watch=1 HTTP/1.1\r\nhost: api\r\n\r\n');
  await reaches(2);
  answer.open();
  await reaches(3);
  source.push('one');
  await reaches(4);
  source.end();
  await reaches(5);
});
