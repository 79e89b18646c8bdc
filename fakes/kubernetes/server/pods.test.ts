import { expect, test } from 'vitest';
import { PODS, pod, startServer } from './testing/start-server.ts';

const BUDGETS = '/apis/policy/v1/namespaces/default/poddisruptionbudgets';

test('only a bound, unfinished pod is given time to stop', async () => {
  const { post, patch, remove, get } = startServer();
  await post(PODS, pod('unbound'));
  for (const name of ['finished', 'forced', 'running']) await post(PODS, pod(name, { nodeName: 'n' }));
  await patch(`${PODS}/finished/status`, { status: { phase: 'Succeeded' } });
  await remove(`${PODS}/forced?gracePeriodSeconds=0`);
  await remove(PODS);
  expect((await get(PODS)).items).toMatchObject([
    { metadata: { name: 'running', deletionTimestamp: '2030-01-01T00:00:30Z' } },
  ]);
});

test('a grace period can be shortened, and not lengthened', async () => {
  const { post, remove, clock } = startServer();
  await post(PODS, pod('a', { nodeName: 'n' }));
  const deadline = async (gracePeriodSeconds) =>
    (await remove(`${PODS}/a`, { gracePeriodSeconds })).metadata.deletionTimestamp;
  expect(await deadline(40)).toBe('2030-01-01T00:00:40Z');
  await clock.advance(10_000);
  expect(await deadline(50)).toBe('2030-01-01T00:00:40Z');
  expect(await deadline(20)).toBe('2030-01-01T00:00:20Z');
  expect(await deadline(5)).toBe('2030-01-01T00:00:10Z');
});

test('a pod gets its node by one binding, and in no other way', async () => {
  const { post, patch, get } = startServer();
  await post(PODS, pod('a'));
  expect(await patch(`${PODS}/a`, { spec: { nodeName: 'n' } })).toMatchObject({ code: 422 });
  const binding = { metadata: { name: 'a' }, target: { name: 'n' } };
  expect(await post(`${PODS}/a/binding`, binding)).toMatchObject({ code: 201 });
  expect(await post(`${PODS}/a/binding`, binding)).toMatchObject({ code: 409 });
  expect((await get(`${PODS}?fieldSelector=spec.nodeName=`)).items).toEqual([]);
  expect((await get(`${PODS}?fieldSelector=spec.nodeName=n`)).items).toMatchObject([
    { status: { conditions: [{ type: 'PodScheduled', status: 'True' }] } },
  ]);
});

test("an eviction decrements its budget's allowed disruptions, and gets 429 when none is left", async () => {
  const { post, patch, get, fetch } = startServer();
  for (const name of ['a', 'b', 'pending']) await post(PODS, pod(name, { nodeName: 'n' }));
  const running = { status: { phase: 'Running', conditions: [{ type: 'Ready', status: 'True' }] } };
  for (const name of ['a', 'b']) await patch(`${PODS}/${name}/status`, running);
  await post(BUDGETS, { metadata: { name: 'all' }, spec: { selector: {} } });
  const evict = (name) =>
    fetch(`${PODS}/${name}/eviction`, { method: 'POST', body: Buffer.from(JSON.stringify({ metadata: { name } })) });

  const unobserved = await evict('a');
  expect([unobserved.status, unobserved.headers.get('retry-after')]).toEqual([429, '10']);
  await patch(`${BUDGETS}/all/status`, { status: { observedGeneration: 1, disruptionsAllowed: 1 } });
  expect((await evict('a')).status).toBe(201);
  expect(await (await evict('b')).json()).toMatchObject({
    code: 429,
    details: { causes: [{ reason: 'DisruptionBudget' }] },
  });
  expect((await evict('pending')).status).toBe(201);
  expect((await get(PODS)).items.map(({ metadata }) => 'deletionTimestamp' in metadata)).toEqual([true, false, true]);
});

/** A running pod `a`, ready or not, under one budget with this spec and status. */
async function underBudget(ready, spec, status) {
  const server = startServer();
  const { post, patch } = server;
  await post(PODS, pod('a', { nodeName: 'n' }));
  await patch(`${PODS}/a/status`, { status: { phase: 'Running', conditions: [{ type: 'Ready', status: ready }] } });
  await post(BUDGETS, { metadata: { name: 'all' }, spec: { selector: {}, ...spec } });
  await patch(`${BUDGETS}/all/status`, { status: { observedGeneration: 1, ...status } });
  return server;
}

test.each([`${PODS}/a`, PODS])('a budget neither refuses nor counts DELETE %s', async (path) => {
  const { get, remove } = await underBudget('True', {}, { disruptionsAllowed: 0 });
  const budget = await get(`${BUDGETS}/all`);
  await remove(path);
  const deleted = await get(`${PODS}/a`);
  expect(deleted.metadata.deletionGracePeriodSeconds).toBe(30);
  expect(deleted.status.conditions.map(({ type }) => type)).toEqual(['Ready']);
  expect(await get(`${BUDGETS}/all`)).toEqual(budget);
});

const unconfirmed = Object.fromEntries(
  Array.from({ length: 2001 }, (_, index) => [`p${index}`, '2020-01-01T00:00:00Z']),
);

test.each([
  ['an unready pod of a healthy workload', 201, 'False', {}, { currentHealthy: 1, desiredHealthy: 1 }],
  ['an unready pod of an unhealthy workload', 429, 'False', {}, { currentHealthy: 0, desiredHealthy: 1 }],
  ['an unready pod under AlwaysAllow', 201, 'False', { unhealthyPodEvictionPolicy: 'AlwaysAllow' }, {}],
  ['a ready pod under AlwaysAllow', 429, 'True', { unhealthyPodEvictionPolicy: 'AlwaysAllow' }, {}],
  ['a pod under a budget that has no selector', 201, 'True', { selector: null }, {}],
  ['a pod after 2,001 unconfirmed evictions', 403, 'True', {}, { disruptionsAllowed: 1, disruptedPods: unconfirmed }],
])('evicting %s gets %i', async (_, code, ready, spec, status) => {
  const { post } = await underBudget(ready, spec, status);
  expect((await post(`${PODS}/a/eviction`, { metadata: { name: 'a' } })).code).toBe(code);
});
