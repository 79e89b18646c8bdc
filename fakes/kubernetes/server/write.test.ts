import { expect, test } from 'vitest';
import { CREATED_AT } from '../created-at.ts';
import { MAPS, PODS, pod, startServer } from './testing/start-server.ts';

test('a create fills in the metadata, and drops the status of all but a node', async () => {
  const { post } = startServer();
  const created = await post(PODS, { ...pod('', {}, { generateName: 'web-' }), status: { phase: 'Running' } });
  expect(created).toMatchObject({ apiVersion: 'v1', kind: 'Pod', status: { phase: 'Pending' } });
  expect(created.metadata).toMatchObject({
    namespace: 'default',
    generation: 1,
    creationTimestamp: '2030-01-01T00:00:00Z',
  });
  expect(created.metadata.name).toMatch(/^web-[a-z0-9]{5}$/);
  const node = await post('/api/v1/nodes', { metadata: { name: 'n' }, status: { capacity: { cpu: '4' } } });
  expect(node.status.allocatable).toEqual({ cpu: '4' });
});

test('refusals are Status objects', async () => {
  const { post, get } = startServer();
  await post(PODS, pod('a'));
  expect(await get(`${PODS}/b`)).toEqual({
    kind: 'Status',
    apiVersion: 'v1',
    metadata: {},
    status: 'Failure',
    message: 'pods "b" not found',
    reason: 'NotFound',
    details: { name: 'b', kind: 'pods' },
    code: 404,
  });
  expect(await post(PODS, pod('a'))).toMatchObject({ code: 409, reason: 'AlreadyExists' });
  expect(await post(PODS, pod('A'))).toMatchObject({ code: 422, details: { causes: [{ field: 'metadata.name' }] } });
  expect(await post('/api/v1/namespaces/none/pods', pod('a'))).toMatchObject({ details: { kind: 'namespaces' } });
});

test('a dry run stores nothing', async () => {
  const { post, patch, remove, get } = startServer();
  await post(PODS, pod('a'));
  const before = await get(PODS);
  expect(await post(`${PODS}?dryRun=All`, pod('b'))).toMatchObject({ kind: 'Pod' });
  expect(await patch(`${PODS}/a?dryRun=All`, { metadata: { labels: { a: 'b' } } })).toMatchObject({ kind: 'Pod' });
  expect(await remove(`${PODS}/a`, { dryRun: ['All'] })).toMatchObject({ kind: 'Pod' });
  expect(await get(PODS)).toEqual(before);
});

test('a dry run changes nothing about the objects that are created after it', async () => {
  const [tried, untried] = [startServer(), startServer()];
  const generated = { metadata: { generateName: 'a-' } };
  await tried.post(`${MAPS}?dryRun=All`, generated);
  expect(await tried.post(MAPS, generated)).toEqual(await untried.post(MAPS, generated));
});

test('a Node is as old as its annotation says', async () => {
  const metadata = { name: 'old', annotations: { [CREATED_AT]: '2020-01-02T03:04:05.678Z' } };
  const created = await startServer().post('/api/v1/nodes', { metadata });
  expect(created.metadata.creationTimestamp).toBe('2020-01-02T03:04:05Z');
});

test('a stale write conflicts, and one that changes nothing keeps the version', async () => {
  const { post, put, patch } = startServer();
  const first = await post(MAPS, { metadata: { name: 'a' }, data: { x: '1' } });
  expect(await put(`${MAPS}/a`, structuredClone(first))).toBe(first);
  await patch(`${MAPS}/a`, { data: { x: '2' } });
  expect(await put(`${MAPS}/a`, first)).toMatchObject({ code: 409, reason: 'Conflict' });
  expect(await patch(`${MAPS}/a`, { metadata: first.metadata })).toMatchObject({ code: 409 });
});

test("neither the caller's body nor an earlier reply is tied to what is stored", async () => {
  const { post, patch, get } = startServer();
  const body = { metadata: { name: 'a' }, data: { x: '1' } };
  const first = await post(MAPS, body);
  body.data.x = 'changed';
  await patch(`${MAPS}/a`, [{ op: 'add', path: '/data/y', value: '2' }], 'json');
  await patch(`${MAPS}/a`, { data: { constructor: '3' } });
  await patch(`${MAPS}/a`, { data: { z: '4' } }, 'strategic-merge');
  expect(first.data).toEqual({ x: '1' });
  expect((await get(`${MAPS}/a`)).data).toEqual({ x: '1', y: '2', constructor: '3', z: '4' });
});

test('a JSON patch is all or nothing', async () => {
  const { post, patch, get } = startServer();
  const first = await post(MAPS, { metadata: { name: 'a' }, data: { x: '1' } });
  const steps = [
    { op: 'add', path: '/data/y', value: '2' },
    { op: 'test', path: '/data/x', value: '0' },
  ];
  expect(await patch(`${MAPS}/a`, steps, 'json')).toMatchObject({ code: 422 });
  expect(await get(`${MAPS}/a`)).toBe(first);
});

test('a strategic patch merges conditions by type, and replaces taints', async () => {
  const { post, patch } = startServer();
  const taints = (key) => [{ key, effect: 'NoSchedule' }];
  const conditions = [{ type: 'Ready', status: 'True', reason: 'Up' }, { type: 'DiskPressure' }, { type: 'Old' }];
  await post('/api/v1/nodes', { metadata: { name: 'n' }, spec: { taints: taints('a') }, status: { conditions } });
  const change = {
    spec: { taints: taints('b') },
    status: {
      conditions: [
        { type: 'Ready', status: 'False' },
        { type: 'Old', $patch: 'delete' },
      ],
    },
  };
  expect(await patch('/api/v1/nodes/n/status', change, 'strategic-merge')).toMatchObject({
    spec: { taints: taints('a') },
    status: { conditions: [{ type: 'Ready', status: 'False', reason: 'Up' }, { type: 'DiskPressure' }] },
  });
  expect((await patch('/api/v1/nodes/n', change, 'strategic-merge')).spec.taints).toEqual(taints('b'));
});

test('finalizers hold a deleted object until the last is removed', async () => {
  const { post, patch, remove, get } = startServer();
  await post(MAPS, { metadata: { name: 'a', finalizers: ['x.io/a'] } });
  expect(await remove(`${MAPS}/a`, { preconditions: { uid: 'other' } })).toMatchObject({ code: 409 });
  expect((await remove(`${MAPS}/a`)).metadata.deletionTimestamp).toBe('2030-01-01T00:00:00Z');
  expect(await patch(`${MAPS}/a`, { metadata: { finalizers: ['x.io/b'] } })).toMatchObject({ code: 422 });
  await patch(`${MAPS}/a`, { metadata: { finalizers: null } });
  expect(await get(`${MAPS}/a`)).toMatchObject({ code: 404 });
});

test('a collection is deleted by selector', async () => {
  const { post, remove, get } = startServer();
  await post(MAPS, { metadata: { name: 'a', labels: { old: '' } } });
  await post(MAPS, { metadata: { name: 'b' } });
  await remove(`${MAPS}?labelSelector=old`);
  expect((await get(MAPS)).items).toMatchObject([{ metadata: { name: 'b' } }]);
});

test('a deleted namespace takes nothing new, and goes when it is finalized', async () => {
  const { post, put, remove, get } = startServer();
  const path = '/api/v1/namespaces/team';
  await post('/api/v1/namespaces', { metadata: { name: 'team' } });
  const terminating = await remove(path);
  expect(terminating.status.phase).toBe('Terminating');
  expect(await post(`${path}/pods`, pod('a'))).toMatchObject({ code: 403 });
  await put(`${path}/finalize`, { ...terminating, spec: {} });
  expect(await get(path)).toMatchObject({ code: 404 });
  expect(await remove('/api/v1/namespaces/default')).toMatchObject({ code: 403 });
});
