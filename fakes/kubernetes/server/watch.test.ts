import { getEventListeners } from 'node:events';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAPS, startServer } from './testing/start-server.ts';

const named = (name) => ({ metadata: { name } });
const summary = (events) =>
  events.map(({ type, object }) => `${type} ${object.metadata.name ?? object.code ?? ''}`.trim());

test('a watch list sends the present state, marks its end, and carries on', async () => {
  const { post, watch, get } = startServer();
  await post(MAPS, named('a'));
  const { resourceVersion } = (await get(MAPS)).metadata;
  const events = await watch(
    `${MAPS}?watch=1&sendInitialEvents=true&resourceVersionMatch=NotOlderThan&allowWatchBookmarks=true`,
  );
  await post(MAPS, named('b'));
  const seen = [await events.next(), await events.next(), await events.next()];
  expect(summary(seen)).toEqual(['ADDED a', 'BOOKMARK', 'ADDED b']);
  expect(seen[1].object.metadata).toEqual({ resourceVersion, annotations: { 'k8s.io/initial-events-end': 'true' } });
});

test('bookmarks come each minute and at the timeout, by the given clock', async () => {
  const { watch, clock, timers } = startServer();
  const events = await watch(`${MAPS}?watch=1&allowWatchBookmarks=true&timeoutSeconds=150`);
  const start = clock.now();
  expect(summary(await clock.run(events.rest()))).toEqual(['BOOKMARK', 'BOOKMARK', 'BOOKMARK']);
  expect([clock.now() - start, timers.size]).toEqual([150_000, 0]);
});

test.each(['cancel', 'abort'])('%s frees the timers and the signal', async (how) => {
  const { api, timers, post } = startServer();
  const controller = new AbortController();
  const request = new Request(`http://cluster${MAPS}?watch=1&allowWatchBookmarks=1&timeoutSeconds=9`, {
    signal: controller.signal,
  });
  const reader = (await api.fetch(request)).body.getReader();
  const reading = reader.read();
  expect(timers.size).toBe(2);
  await (how === 'cancel' ? reader.cancel() : controller.abort());
  await post(MAPS, named('a'));
  expect((await reading).done).toBe(true);
  expect([timers.size, getEventListeners(request.signal, 'abort').length]).toEqual([0, 0]);
});

test('a reader may lag by the backlog beyond its first events, and is then cut off', async () => {
  const { post, watch } = startServer({ backlog: 2 });
  for (const name of 'abc') await post(MAPS, named(name));
  const events = await watch(`${MAPS}?watch=1`);
  for (const name of 'de') await post(MAPS, named(name));
  for (const name of 'abcde') expect((await events.next()).object.metadata.name).toBe(name);
  for (const name of 'fgh') await post(MAPS, named(name));
  expect(await events.rest()).toEqual([]);
});

test('a revision older than the history gets 410, for a watch and for a next page', async () => {
  const { post, watch, get } = startServer({ history: 2 });
  for (const name of 'ab') await post(MAPS, named(name));
  const { metadata } = await get(`${MAPS}?limit=1`);
  for (const name of 'cd') await post(MAPS, named(name));
  const from = `${MAPS}?watch=1&resourceVersion=${metadata.resourceVersion}`;
  expect(summary([await (await watch(from)).next()])).toEqual(['ADDED c']);
  await post(MAPS, named('e'));
  expect(summary(await (await watch(from)).rest())).toEqual(['ERROR 410']);
  expect(await get(`${MAPS}?continue=${metadata.continue}`)).toMatchObject({ code: 410, reason: 'Expired' });
});

const writes = fc.array(fc.tuple(fc.constantFrom(...'abcde'), fc.constantFrom('web', 'db', 'gone')), {
  maxLength: 20,
  size: 'max',
});

async function write({ post, patch, remove }, steps) {
  for (const [name, tier] of steps) {
    const body = { metadata: { name, labels: { tier } } };
    if (tier === 'gone') await remove(`${MAPS}/${name}`);
    else if ((await post(MAPS, body)).code === 409) await patch(`${MAPS}/${name}`, body);
  }
}

test('a list and the events after it add up to the next list, whenever the watch is opened', async () => {
  const selector = fc.constantFrom('', 'labelSelector=tier=web', 'fieldSelector=metadata.name=a');
  const property = fc.asyncProperty(writes, writes, writes, selector, async (before, missed, live, query) => {
    const server = startServer({ history: 20 });
    await write(server, before);
    const { items, metadata } = await server.get(`${MAPS}?${query}`);
    await write(server, missed);
    const events = await server.watch(
      `${MAPS}?${query}&watch=1&timeoutSeconds=1&resourceVersion=${metadata.resourceVersion}`,
    );
    await write(server, live);

    const cache = new Map(items.map((item) => [item.metadata.name, item]));
    let revision = Number(metadata.resourceVersion);
    for (const { type, object } of await server.clock.run(events.rest())) {
      expect(Number(object.metadata.resourceVersion)).toBeGreaterThan(revision);
      revision = Number(object.metadata.resourceVersion);
      expect(cache.delete(object.metadata.name)).toBe(type !== 'ADDED');
      if (type !== 'DELETED') cache.set(object.metadata.name, object);
    }
    expect([...cache.keys()].sort().map((name) => cache.get(name))).toEqual(
      (await server.get(`${MAPS}?${query}`)).items,
    );
  });
  await fc.assert(property, { seed: 1 });
});

test('pages add up to the list as it was at the first, whatever is written and listed between them', async () => {
  const property = fc.asyncProperty(writes, writes, fc.integer({ min: 1, max: 3 }), async (before, between, limit) => {
    const server = startServer();
    await server.post('/api/v1/namespaces/kube-system/configmaps', named('elsewhere'));
    await write(server, before);
    const { items } = await server.get(MAPS);
    const pages = [await server.get(`${MAPS}?limit=${limit}`)];
    while (pages.at(-1).metadata.continue) {
      for (const step of between) await write(server, [step]).then(() => server.get(MAPS));
      pages.push(await server.get(`${MAPS}?limit=${limit}&continue=${pages.at(-1).metadata.continue}`));
    }
    expect(pages.flatMap((page) => page.items)).toEqual(items);
    expect(pages).toHaveLength(Math.ceil(items.length / limit) || 1);
  });
  await fc.assert(property, { seed: 1 });
});
