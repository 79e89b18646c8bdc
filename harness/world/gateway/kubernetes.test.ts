import { expect, test } from 'vitest';
import { kubernetesError } from './kubernetes.ts';
import { NODE, POD, setUpCluster, WIDGET } from './testing/set-up-cluster.ts';

const eviction = (deleteOptions?) => ({
  apiVersion: 'policy/v1',
  kind: 'Eviction',
  metadata: { name: 'on-a' },
  deleteOptions,
});
const DELETE = 'pod.delete pod.evict write';

test.each([
  ['GET', '/version', undefined, 'read', undefined],
  ['HEAD', '/healthz', undefined, 'read', undefined],
  ['OPTIONS', '/', undefined, 'read', undefined],
  ['POST', '/version', {}, 'write', undefined],
  ['GET', NODE, undefined, 'node.read read', undefined],
  ['GET', `${NODE}/a-node?dryRun=All`, undefined, 'node.read read', 'a'],
  ['PATCH', `${NODE}/b-node`, {}, 'node.write write', 'b'],
  ['POST', NODE, { metadata: { name: 'c-node' } }, 'node.write write', 'c'],
  ['GET', `${NODE}/a-node/proxy/run`, undefined, 'node.write write', 'a'],
  ['GET', `${POD}/on-a`, undefined, 'pod.read read', 'a'],
  ['GET', `${POD}/on-a/log`, undefined, 'pod.read read', 'a'],
  ['GET', `${POD}/absent`, undefined, 'pod.read read', undefined],
  ...['exec', 'attach', 'portforward'].map((tunnel) => ['GET', `${POD}/on-a/${tunnel}`, undefined, 'write', 'a']),
  ['PATCH', `${POD}/on-a`, {}, 'write', 'a'],
  ['POST', `${POD}/on-a/eviction`, eviction(), 'pod.evict pod.eviction write', 'a'],
  ['DELETE', `${POD}/on-b`, undefined, DELETE, 'b'],
  ['DELETE', `${POD}?labelSelector=app=b`, undefined, DELETE, 'b'],
  ['DELETE', `${POD}?fieldSelector=spec.nodeName=b-node`, undefined, DELETE, 'b'],
  ['DELETE', `${POD}?fieldSelector=spec.nodeName!=a-node,spec.hostname=`, undefined, DELETE, 'b'],
  ['DELETE', `${POD}?labelSelector=((`, undefined, DELETE, undefined],
  ['DELETE', `${POD}/on-a?dryRun=All`, undefined, 'write', undefined],
  ['DELETE', `${POD}/on-a`, { dryRun: ['All'] }, 'write', undefined],
  ['POST', `${POD}/on-a/eviction`, eviction({ dryRun: ['All'] }), 'write', undefined],
  ['GET', '/apis/example.com/v1/nodes', undefined, 'read', undefined],
  ['GET', WIDGET, undefined, 'read', undefined],
])('%s %s with %j is named "%s", about %s', async (method, path, body, names, machine) => {
  const sent = await (await setUpCluster()).send(method, path, body);
  expect([sent.names.join(' '), sent.machine, sent.exchange.machines]).toEqual([names, machine, undefined]);
});

test('a write is a cordon when it newly closes a Node to pods', async () => {
  const { send } = await setUpCluster();
  const [soft, hard, other] = [
    ['a', 'PreferNoSchedule'],
    ['a', 'NoSchedule'],
    ['b', 'NoSchedule'],
  ].map(([key, effect]) => ({ key, effect }));
  const steps = [
    [{ taints: [soft] }, 'node.write write'],
    [{ taints: [soft, hard] }, 'node.cordon node.write write'],
    [{ taints: [hard] }, 'node.write write'],
    [{ taints: [hard, other] }, 'node.cordon node.write write'],
    [{ unschedulable: true }, 'node.cordon node.write write'],
    [{ unschedulable: true, taints: null }, 'node.write write'],
    [{ taints: 'malformed' }, 'node.write write'],
  ];
  for (const [spec, names] of steps)
    expect((await send('PATCH', `${NODE}/a-node`, { spec })).names.join(' ')).toBe(names);
});

test('deleting a collection is about every machine that it touches', async () => {
  const { exchange } = await (await setUpCluster()).send('DELETE', `${POD}?labelSelector=team=web`);
  expect(exchange).toMatchObject({ machine: 'a', machines: ['a', 'b'] });
});

test('the platform names the requests for its own objects', async () => {
  const namer = ({ resource }) => ({ names: ['pool.write'], pool: resource });
  const { send } = await setUpCluster(() => ({ namer }));
  expect((await send('PATCH', `${WIDGET}/one`, {})).exchange).toMatchObject({
    names: ['pool.write', 'write'],
    pool: 'widgets',
  });
  expect((await send('GET', NODE)).names).toEqual(['node.read', 'read']);
});

test('a request is summarised by its verb and object, and a watch is known as one', async () => {
  const { send, gateway } = await setUpCluster();
  expect(await send('PATCH', `${WIDGET}/one/scale`, {})).toMatchObject({
    summary: 'PATCH widgets/one/scale',
    exchange: { watch: false },
  });
  expect(await send('GET', `${POD}?watch=true`)).toMatchObject({
    summary: 'WATCH pods',
    names: ['pod.read', 'read'],
    exchange: { watch: true },
  });
  gateway.close();
});

test('the body of a Secret, or one in protobuf, is not recorded', async () => {
  const { send } = await setUpCluster();
  expect((await send('POST', '/api/v1/namespaces/run/secrets', { metadata: { name: 's' } })).body).toBeUndefined();
  expect((await send('PUT', `${NODE}/a-node`, 'k8s', { type: 'vnd.kubernetes.protobuf' })).body).toBeUndefined();
  expect((await send('PATCH', `${NODE}/a-node`, {})).body).toBe('{}');
});

test.each([
  ['DELETE', `${POD}/on-a`, undefined, ['delete', undefined, undefined]],
  ['DELETE', `${POD}/on-a?gracePeriodSeconds=0`, undefined, ['delete', undefined, 0]],
  ['DELETE', `${POD}/on-a?gracePeriodSeconds=0`, { gracePeriodSeconds: 7 }, ['delete', undefined, 7]],
  ['DELETE', `${POD}?labelSelector=app=a`, { gracePeriodSeconds: 7 }, ['deletecollection', undefined, 7]],
  ['POST', `${POD}/on-a/eviction?gracePeriodSeconds=0`, eviction(), ['create', 'eviction', undefined]],
  ['POST', `${POD}/on-a/eviction`, eviction({ gracePeriodSeconds: 5 }), ['create', 'eviction', 5]],
])('the world learns how a pod was ended by %s %s with %j', async (method, path, body, expected) => {
  const { send, pods } = await setUpCluster();
  const writes = [];
  pods.subscribe((_pod, _previous, name, write) =>
    writes.push([name, write.verb, write.subresource, write.gracePeriodSeconds]),
  );
  await send(method, path, body);
  expect(writes).toEqual([['on-a', ...expected]]);
});

test('the world learns of an object whose name the server chose, and the client still gets the reply', async () => {
  const { send, widgets } = await setUpCluster();
  const { response } = await send('POST', WIDGET, {
    apiVersion: 'example.com/v1',
    kind: 'Widget',
    metadata: { generateName: 'new-' },
  });
  const created = await response.json();
  expect(widgets.get(created.metadata.name)).toEqual(created);
});

test.each([
  [403, 'Forbidden', 'Forbidden'],
  [409, 'Conflict', 'Conflict'],
  [429, 'TooManyRequests', 'Too Many Requests'],
  [500, 'InternalError', 'Internal Server Error'],
  [503, 'ServiceUnavailable', 'Service Unavailable'],
  [504, 'Timeout', 'Gateway Timeout'],
])('a fault with status %d is a Status whose reason is %s', async (code, reason, text) => {
  const response = kubernetesError(code);
  const message = `${text} (a fault of the scenario)`;
  expect(response.status).toBe(code);
  expect(await response.json()).toEqual({
    kind: 'Status',
    apiVersion: 'v1',
    metadata: {},
    status: 'Failure',
    message,
    reason,
    code,
  });
});
