import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { connect } from 'node:tls';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { certifyHosts } from './authority.ts';
import { openProxy } from './proxy.ts';

// Every connection here goes to the proxy on loopback, and no host under .invalid exists.
const hosts = ['api.vendor.invalid', '*.zone.invalid', '192.0.2.1'];
const credentials = await certifyHosts(hosts);

async function start(options = {}) {
  const [refused, seen, failures] = [[], [], []];
  const handler = async (incoming) => {
    seen.push(`${incoming.method} ${incoming.url} ${await incoming.text()}`.trim());
    return Response.json([...incoming.headers.keys()]);
  };
  const { url, close } = await openProxy({
    claim: { hosts, handler, ...credentials },
    onRefusal: (host) => refused.push(host),
    onFailedHandshake: (host) => failures.push(host),
    ...options,
  });
  onTestFinished(() => close().catch(() => {}));
  const send = (settings, body?) => request({ host: '127.0.0.1', port: new URL(url).port, ...settings }).end(body);
  const tunnel = (path, headers = {}) => once(send({ method: 'CONNECT', path, headers }), 'connect');
  async function secure(servername, ca = credentials.authority) {
    const [, socket] = await tunnel(`${servername}:443`);
    return connect({ socket, servername, ca });
  }
  return { url, close, refused, seen, failures, send, tunnel, secure };
}

const reply = async (sent) => (await once(sent, 'response'))[0];
const through = (socket, host, path = '/') =>
  reply(request({ createConnection: () => socket, path, headers: { host } }).end());

test('with no claim it refuses plain requests and tunnels, and reports where they were going', async () => {
  const onActivity = vi.fn();
  const { tunnel, send, refused } = await start({ claim: undefined, onActivity });
  const [answer, socket] = await tunnel('api.vendor.invalid:443');
  await once(socket.resume(), 'close');
  await vi.waitFor(() => expect(onActivity).toHaveBeenCalledTimes(3), 60_000);
  const plain = await reply(send({ headers: { host: 'plain.invalid' } }));
  expect([answer.statusCode, plain.statusCode, refused]).toEqual([
    403,
    403,
    ['api.vendor.invalid:443', 'plain.invalid'],
  ]);
  expect((await plain.toArray()).join('')).toContain('only its fakes');
});

describe('a claimed host', () => {
  test('is answered over TLS, as plain HTTP, and as plain HTTP in a tunnel, under its own address', async () => {
    const { secure, send, tunnel, seen, refused } = await start();
    await through(await secure('east.zone.invalid'), 'east.zone.invalid', '/a?b=c');
    await reply(send({ method: 'PUT', path: 'http://192.0.2.1/token' }, 'text'));
    await through((await tunnel('API.vendor.invalid:80'))[1], 'API.vendor.invalid');
    expect(seen).toEqual([
      'GET https://east.zone.invalid/a?b=c',
      'PUT http://192.0.2.1/token text',
      'GET http://api.vendor.invalid/',
    ]);
    expect(refused).toEqual([]);
  });

  test('is answered in a tunnel to any port, with or without TLS', async () => {
    const { tunnel, seen, failures } = await start();
    const servername = 'api.vendor.invalid';
    const socketTo = async (port) => (await tunnel(`${servername}:${port}`))[1];
    await through(await socketTo(8080), `${servername}:8080`);
    await through(connect({ socket: await socketTo(8443), servername, ca: credentials.authority }), servername);
    expect([seen, failures]).toEqual([[`GET http://${servername}:8080/`, `GET https://${servername}/`], []]);
  });

  test.each([
    'vendor.invalid',
    'x.api.vendor.invalid',
    'api.vendor.invalid.x.invalid',
    'zone.invalid',
    'a.b.zone.invalid',
  ])('does not cover %s, even inside its own tunnel', async (host) => {
    const { secure, send, tunnel, seen, refused } = await start();
    const replies = [
      (await tunnel(`${host}:443`))[0],
      await reply(send({ path: `http://${host}/`, headers: { host: hosts[0] } })),
      await through(await secure(hosts[0]), host),
    ];
    expect(replies.map(({ statusCode }) => statusCode)).toEqual([403, 403, 403]);
    expect([seen, refused]).toEqual([[], [`${host}:443`, host, host]]);
  });

  test("is not trusted by the holder of another run's authority", async () => {
    const client = await (await start()).secure(hosts[0], (await certifyHosts(hosts)).authority);
    expect((await once(client, 'error'))[0].code).toBe('UNABLE_TO_VERIFY_LEAF_SIGNATURE');
  });

  test('reports a handshake that fails, but not one that is cut off', async () => {
    const { tunnel, failures } = await start();
    (await tunnel(`${hosts[0]}:443`))[1].destroy();
    const [, socket] = await tunnel(`${hosts[0]}:443`);
    await once(connect({ socket, servername: hosts[0], ALPNProtocols: ['h2'] }), 'error');
    await vi.waitFor(() => expect(failures).toHaveLength(1), 60_000);
  });

  test('has certificates that neither a lagging clock nor fast-forward makes invalid', () => {
    for (const { validFrom, validTo } of [credentials.authority, credentials.cert].map(
      (pem) => new X509Certificate(pem),
    )) {
      expect(Date.parse(validFrom)).toBeLessThan(Date.now() - 3_600_000);
      expect(new Date(validTo).getUTCFullYear()).toBe(9999);
    }
  });

  test('loses its open tunnels when the proxy closes', async () => {
    const { secure, close } = await start();
    const client = await secure(hosts[0]);
    await once(client, 'secureConnect');
    const ended = new Promise((resolve) =>
      client
        .on('error', () => {})
        .on('close', resolve)
        .resume(),
    );
    await Promise.all([close(), ended]);
    expect(client.destroyed).toBe(true);
  });
});

test('an exposed proxy goes by the name that the client knows, and neither answers nor reports a stranger', async () => {
  const { url, tunnel, send, seen, refused } = await start({
    exposure: { bind: '127.0.0.1', host: 'gateway.invalid', token: 'token' },
  });
  expect(url).toMatch(/^http:\/\/scalesafe:token@gateway\.invalid:\d+$/);
  const path = `http://${hosts[0]}/`;
  const strangers = [
    (await tunnel('other.invalid:443'))[0],
    (await tunnel(`${hosts[0]}:443`))[0],
    await reply(send({ path })),
  ];
  expect([strangers.map(({ statusCode }) => statusCode), seen, refused]).toEqual([[403, 403, 403], [], []]);

  const headers = { 'proxy-authorization': `Basic ${btoa('scalesafe:token')}` };
  expect((await tunnel(`${hosts[0]}:443`, headers))[0].statusCode).toBe(200);
  expect((await (await reply(send({ path, headers }))).toArray()).join('')).toBe('[]');
});
