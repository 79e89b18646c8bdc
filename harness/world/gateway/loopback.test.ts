import { Server } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { listen } from './listen.ts';
import { openProxy } from './proxy.ts';

test.each([
  ['an API', () => listen(async () => new Response())],
  ['the proxy', () => openProxy({ onRefusal() {} })],
])('unless it is exposed, %s can be reached from this machine alone', async (_, start) => {
  const listening = vi.spyOn(Server.prototype, 'listen');
  onTestFinished(() => listening.mockRestore());
  onTestFinished((await start()).close);
  expect(listening.mock.contexts.map((server) => server.address().address)).toEqual(['127.0.0.1']);
});

test("a handler on loopback gets the values of the client's headers", async () => {
  const { url, close } = await listen(async ({ headers }) => new Response(headers.get('accept')));
  onTestFinished(close);
  expect(await (await fetch(url, { headers: { accept: 'application/yaml' } })).text()).toBe('application/yaml');
});
