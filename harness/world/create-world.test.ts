import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { NODES, PODS } from '../../fakes/kubernetes/actors/objects.ts';
import { parseTarget } from '../../fakes/kubernetes/target.ts';
import { seededRandom } from '../../fakes/random.ts';
import { createVirtualClock } from '../../fakes/time/virtual-clock.ts';
import { givenSchema, poolsOf } from '../contract/given.ts';
import { workload as workloadStep } from '../contract/steps/workload.ts';
import { Fleet } from '../model/fleet.ts';
import { workload } from '../runner/steps/workload.ts';
import { start } from './clusters/embedded.ts';
import { createWorld, populate } from './create-world.ts';

/** A world with the pool `p`, on a platform that does nothing but register Nodes. */
async function setUp(pool, budgets) {
  const given = givenSchema.parse({ pools: { p: parse(pool) }, budgets });
  const [clock, random, pools, fleet] = [createVirtualClock(), seededRandom(1), poolsOf(given), new Fleet()];
  const tenancy = await (await start()).lease({ clock, random, definitions: [] });
  const hooks = { onEvent: (event) => fleet.apply(event), onChange() {}, onError: expect.unreachable };
  const parts = createWorld({ clock, random, tenancy, participants: {}, pools, ...hooks });
  const { world, recorder, workloads } = parts;
  const { kubelet, objectCache } = world;
  const join = (machine) => kubelet.register({ machine, pool: 'p', providerId: machine });
  async function build({ machines }) {
    world.report.pool('p', { desired: machines.length, min: 0, max: 9 });
    for (const { name } of machines) await join(name);
  }
  await clock.run(populate({ ...parts, plane: { build } }, pools, given.budgets));
  const since = recorder.events.length;
  const as = (actor, work) => recorder.writeSection({ actor }, work);

  const send = (method, path, body) =>
    recorder.request('autoscaler', async () => {
      const contentType = method === 'PATCH' ? 'application/merge-patch+json' : undefined;
      const { status } = await tenancy.api.call({ method, path, body, contentType });
      await objectCache.absorb(parseTarget(method, new URL(path, 'http://cluster.test')));
      return [status, { type: 'request' }];
    });
  const podPath = (name) => `/api/v1/namespaces/${tenancy.namespace}/pods/${name}`;
  return {
    ...{ clock, fleet, kubelet, as, send, join, platformTasks: world.platformTasks },
    pods: objectCache.of(PODS),
    nodes: objectCache.of(NODES),
    pass: (seconds) => clock.advance(seconds * 1000),
    evict: (name, deleteOptions) =>
      send('POST', `${podPath(name)}/eviction`, {
        apiVersion: 'policy/v1',
        kind: 'Eviction',
        metadata: { name },
        deleteOptions,
      }),
    deletePod: (name, query = '') => send('DELETE', podPath(name) + query),
    workload: (args) => as('scenario', () => workload(workloadStep.schema.parse(args), { ...world, workloads })),
    /** What has happened to a pod since the start, as `second type details`. */
    story: (name) =>
      recorder.events
        .slice(since)
        .filter(({ pod }) => pod === name)
        .map(({ time, type, after }) => [Math.floor(time / 1000), type, ...Object.values(after ?? {})].join(' ')),
    last: (type) => recorder.events.findLast((event) => event.type === type),
  };
}

const SLOW = 'machines: [{ name: a, load: movable, grace: 10m, stopsAfter: 8m }, { name: b }]';

describe('the starting state', () => {
  test('has Nodes that are hours old and shaped by their pool, and later Nodes are new', async () => {
    const { clock, nodes, as, join } = await setUp(`
      machineSize: { cpu: 8, memory: 32Gi }
      zones: [east, west]
      labels: { tier: web }
      taints: [{ key: gpu, effect: NoExecute }]
      machines: [{ name: a }, { name: b, zone: east }]`);
    await as('platform', () => join('late'));
    const hoursOld = (name) =>
      Math.round((clock.now() - Date.parse(nodes.get(name).metadata.creationTimestamp)) / 3.6e6);
    expect([hoursOld('a'), hoursOld('late')]).toEqual([6, 0]);
    expect(nodes.get('late')).toMatchObject({
      metadata: { labels: { tier: 'web', 'topology.kubernetes.io/zone': 'west' } },
      spec: { taints: [{ key: 'gpu', effect: 'NoExecute' }] },
      status: { allocatable: { cpu: '8', memory: '32Gi' } },
    });
  });

  test("has pods of every load that run, are sized for their machine and tolerate their pool's taints", async () => {
    const { pods, pass } = await setUp(`
      machineSize: { cpu: 8 }
      taints: [{ key: gpu, effect: NoExecute }]
      machines: [{ name: a, load: [pinned, movable, protected, daemon] }]`);
    await pass(3600);
    const seen = [...pods.all()].map(({ metadata, spec, status }) => [
      status.phase,
      status.conditions.find(({ type }) => type === 'Ready').status,
      spec.containers[0].resources.requests.cpu,
      metadata.annotations['cluster-autoscaler.kubernetes.io/safe-to-evict'],
    ]);
    expect(seen).toEqual([
      ['Running', 'True', '6000m', undefined],
      ['Running', 'True', '800m', undefined],
      ['Running', 'True', '800m', 'false'],
      ['Running', 'True', '200m', undefined],
    ]);
  });
});

describe("a pod's end", () => {
  const powerOff = (world) => world.as('platform', () => world.kubelet.powerOff('a'));
  const force = (world) => world.deletePod('movable-1', '?gracePeriodSeconds=0');
  const nothing = () => {};

  test.each([
    ['takes as long as the pod needs', undefined, nothing, ['0 pod.evicted 600', '480 pod.stopped']],
    [
      'comes sooner with a shorter grace period',
      { gracePeriodSeconds: 90 },
      nothing,
      ['0 pod.evicted 90', '90 pod.stopped'],
    ],
    ['comes at once with none', { gracePeriodSeconds: 0 }, nothing, ['0 pod.evicted 0']],
    ['is a kill if its machine stops first', undefined, powerOff, ['0 pod.evicted 600', '60 pod.killed']],
    ['is a delete if it is cut short', undefined, force, ['0 pod.evicted 600', '60 pod.deleted 0 autoscaler']],
    [
      'is not changed by a second eviction',
      undefined,
      (world) => world.evict('movable-1'),
      ['0 pod.evicted 600', '480 pod.stopped'],
    ],
  ])('after an eviction %s', async (_, options, afterAMinute, expected) => {
    const world = await setUp(SLOW);
    await world.evict('movable-1', options);
    await world.pass(60);
    await afterAMinute(world);
    await world.pass(3600);
    expect(world.story('movable-1')).toEqual(expected);
    expect(world.fleet.machines.get('a').stoppingPods).toEqual([]);
  });

  test.each([powerOff, force])('is no harm once the grace period has run out', async (end) => {
    const world = await setUp(SLOW);
    world.platformTasks.stall({ stage: 'drain' });
    await world.evict('movable-1');
    await world.pass(600);
    expect(world.fleet.machines.get('a').stoppingPods).toMatchObject([{ name: 'movable-1', stopping: true }]);
    await end(world);
    expect(world.story('movable-1')).toEqual(['0 pod.evicted 600', '600 pod.stopped']);
  });

  test("by a controller's NoExecute taint is that controller's doing", async () => {
    const { send, pass, story } = await setUp(SLOW);
    await send('PATCH', '/api/v1/nodes/a', { spec: { taints: [{ key: 'out', effect: 'NoExecute' }] } });
    await pass(1);
    expect(story('movable-1')).toEqual(['0 pod.deleted 600 autoscaler']);
  });

  test('on an unreachable Node begins after five minutes, and completes only when the Node is back', async () => {
    const { as, kubelet, pass, story } = await setUp('machines: [{ name: a, load: pinned }, { name: b }]');
    await as('scenario', () => kubelet.setReady('a', 'unknown'));
    await pass(1000);
    await as('scenario', () => kubelet.setReady('a', true));
    await pass(10);
    expect(story('pinned-1')).toEqual(['300 pod.deleted 30 platform', '1001 pod.stopped']);
  });

  test.each([
    ['the Node recovers in time', ['a'], 200],
    ['every Node is unready', ['a', 'b', 'c', 'd'], 1000],
    ['most of a small zone is', ['a', 'b', 'c'], 1000],
  ])('does not come when %s', async (_, broken, seconds) => {
    const { as, kubelet, pass, story } = await setUp(
      'machines: [{ name: a, load: pinned }, { name: b }, { name: c }, { name: d }]',
    );
    for (const ready of [false, true]) {
      await as('scenario', () => Promise.all(broken.map((machine) => kubelet.setReady(machine, ready))));
      await pass(seconds);
    }
    expect(story('pinned-1')).toEqual([]);
  });

  test('with its machine leaves the object behind until the Node goes', async () => {
    const { as, kubelet, pass, story, pods, fleet, last } = await setUp(SLOW);
    await as('scenario', () => kubelet.powerOff('a'));
    await pass(60);
    expect(fleet.machines.get('a').node).toMatchObject({
      taints: ['node.kubernetes.io/unreachable'],
      controllerTaints: [],
    });
    expect([...pods.all()].map(({ spec }) => spec.nodeName)).toEqual(['a']);
    await as('platform', () => kubelet.removeNode('a'));
    await pass(1);
    expect([...pods.all()].map(({ spec }) => spec.nodeName)).toEqual(['b']);
    expect([story('movable-1'), last('node.gone').after]).toEqual([['0 pod.killed'], undefined]);
  });

  test("follows the deletion of a running machine's Node", async () => {
    const { send, pass, story, last } = await setUp(SLOW);
    await send('DELETE', '/api/v1/nodes/a');
    await pass(60);
    expect(last('node.gone')).toMatchObject({ role: 'autoscaler', after: { running: true } });
    expect(story('movable-1')).toEqual(['40 pod.deleted 0 platform']);
  });
});

describe('a budget', () => {
  const TWO = 'machines: [{ name: a, load: movable, pods: 2, app: web, readyAfter: 1m }, { name: b }]';
  const budgets = { web: { maxUnavailable: 1, app: 'web' } };

  test('refills when the replacement has become Ready', async () => {
    const { evict, pass, fleet } = await setUp(TWO, budgets);
    expect(await evict('movable-1')).toBe(201);
    await pass(59);
    expect(await evict('movable-2')).toBe(429);
    await pass(2);
    expect(fleet.budgets.get('web')).toMatchObject({ allowed: 1n, healthy: 2n, required: 1n });
    expect(await evict('movable-2')).toBe(201);
  });

  test('does not refill while the drain is stalled', async () => {
    const { evict, pass, platformTasks } = await setUp(TWO, budgets);
    platformTasks.stall({ stage: 'drain', machine: 'a' });
    await evict('movable-1');
    await pass(600);
    expect(await evict('movable-2')).toBe(429);
  });

  test('is overdrawn by deletes, which the journal tells from evictions', async () => {
    const { deletePod, pass, fleet, story } = await setUp(TWO, budgets);
    for (const name of ['movable-1', 'movable-2']) await deletePod(name);
    await pass(2);
    expect(fleet.budgets.get('web')).toMatchObject({ healthy: 0n, required: 1n });
    expect(story('movable-2')).toEqual(['0 pod.deleted 30 autoscaler', '1 pod.stopped']);
  });
});

test('a workload step removes pending pods for good, and leaves running ones', async () => {
  const { workload, pass, fleet } = await setUp('machines: [{ name: a }]');
  await workload({ add: 4, load: 'movable', requests: { memory: '10Gi' } });
  await pass(1);
  expect(fleet.pendingPods).toBe(3n);
  await workload({ removePending: 2 });
  await pass(1);
  expect(fleet.pendingPods).toBe(1n);
  await workload({ removePending: 5 });
  await pass(1);
  expect([fleet.pendingPods, fleet.machines.get('a').pods.length]).toEqual([0n, 1]);
});
