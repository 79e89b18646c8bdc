import { once } from 'node:events';
import { request } from 'node:http';
import { expect, it, onTestFinished } from 'vitest';
import { listen } from './listen.ts';
import { openProxy } from './proxy.ts';

const exposure = { bind: '127.0.0.1', host: '127.0.0.1', token: 'token' };

it("serves only what comes with the run's token, and hides the token from the handler", async () => {
  const seen = [];
  const handler = async ({ url }) => {
    seen.push(url.replace(/^http:..[^/]+/, ''));
    return new Response();
  };
  const { url, close } = await listen(handler, 0, exposure);
  onTestFinished(close);
  const { origin } = new URL(url);
  for (const path of ['/', '/api', '/toke/api', '/tokens/api', '/Token/api', '/api/token', '/?token']) {
    expect((await fetch(origin + path)).status, path).toBe(401);
  }
  for (const path of ['', '/', '?Action=A', '/api/v1/nodes?watch=1']) await fetch(url + path);
  expect(seen).toEqual(['/', '/', '/?Action=A', '/api/v1/nodes?watch=1']);
});

it('reports an attempt to reach another host only if it carries the token of the run', async () => {
  const attempts = [];
  const { url, close } = await openProxy({ onRefusal: (host) => attempts.push(host), exposure });
  onTestFinished(close);
  const { origin, username, password } = new URL(url);
  for (const [host, user] of [
    ['stranger.invalid', 'a:b'],
    ['cloud.invalid', `${username}:${password}`],
  ]) {
    const headers = { host, 'proxy-authorization': `Basic ${btoa(user)}` };
    const [reply] = await once(request(origin, { headers }).end(), 'response');
    expect(reply.resume().statusCode).toBe(403);
  }
  expect(attempts).toEqual(['cloud.invalid']);
});
