import { expect, test } from 'vitest';
import { phaseOf, SETS } from './objects.ts';
import { runProvider } from './run-provider.ts';
import { setUpGardener } from './testing/set-up-gardener.ts';
import { VOCABULARIES } from './vocabularies.ts';
import { writeMachine } from './write-pool.ts';

async function setUp(vocabulary = VOCABULARIES.shipped) {
  const world = await setUpGardener();
  runProvider(world, { vocabulary, capacity: world.capacity });
  await world.settle();
  return { ...world, phase: (name) => phaseOf(world.machines.get(name)) };
}

test('a machine whose Node joins is Running, and names the Node in its label and its status', async () => {
  const { machines } = await setUp();
  expect(machines.get('b')).toMatchObject({
    metadata: { labels: { node: 'b' } },
    status: { node: 'b', currentStatus: { phase: 'Running' } },
  });
});

test('an unhealthy machine may recover until the health timeout, and not after it', async () => {
  const { kubelet, clock, phase, settle } = await setUp();
  for (const name of ['a', 'b']) await kubelet.setReady(name, false);
  await clock.advance(59_000);
  expect([phase('a'), phase('b')]).toEqual(['Unknown', 'Unknown']);
  await kubelet.setReady('a', true);
  await clock.advance(2000);
  await kubelet.setReady('b', true);
  await settle();
  expect([phase('a'), phase('b')]).toEqual(['Running', 'Failed']);
});

test('one machine of a deployment fails at a time, and the next only when a replacement runs', async () => {
  const world = await setUp();
  const { kubelet, machines, objectCache, platformTasks, clock, phase } = world;
  const release = platformTasks.stall({ stage: 'register' });
  for (const name of ['a', 'b']) await kubelet.setReady(name, false);
  await clock.advance(600_000);
  expect([phase('a'), phase('b')]).toEqual(['Failed', 'Unknown']);
  await machines.delete('a');
  await clock.advance(60_000);
  expect([machines.get('a'), phase('b')]).toEqual([undefined, 'Unknown']);
  await writeMachine(world, objectCache.of(SETS).get('workers-r1'), { name: 'c', running: false });
  await clock.advance(60_000);
  expect([phase('b'), phase('c')]).toEqual(['Unknown', 'Pending']);
  release();
  await clock.advance(4000);
  expect([phase('b'), phase('c')]).toEqual(['Unknown', 'Running']);
  await clock.advance(2000);
  expect(phase('b')).toBe('Failed');
});

test('a preserved machine does not keep the next from failing', async () => {
  const { kubelet, machines, clock, phase } = await setUp();
  await machines.patch('a', { metadata: { annotations: { [VOCABULARIES.shipped.annotation]: 'when-failed' } } });
  for (const name of ['a', 'b']) await kubelet.setReady(name, false);
  await clock.advance(70_000);
  expect([phase('a'), phase('b')]).toEqual(['Failed', 'Failed']);
});

test('a Machine that finds no capacity says so, until it has a VM', async () => {
  const world = await setUp();
  const { capacity, machines, objectCache, settle } = world;
  const end = capacity.limit({ remaining: 1 });
  const set = objectCache.of(SETS).get('workers-r1');
  for (const name of ['c', 'd']) await writeMachine(world, set, { name, running: false });
  await settle();
  expect([world.phase('c'), world.phase('d')]).toEqual(['Running', 'CrashLoopBackOff']);
  expect(machines.get('d').status.lastOperation.errorCode).toBe('ResourceExhausted');
  end();
  await settle();
  expect([world.phase('d'), machines.get('d').status.lastOperation]).toEqual(['Running', undefined]);
});

test("the set controller's Terminating is never overwritten", async () => {
  const { machines, phase, settle } = await setUp();
  await machines.patch('a', { status: { currentStatus: { phase: 'Terminating' } } }, 'status');
  await settle();
  expect(phase('a')).toBe('Terminating');
});

test.each(Object.entries(VOCABULARIES))('%s: only an annotated failure has an expiry', async (_name, vocabulary) => {
  const { machines, kubelet, clock, settle } = await setUp(vocabulary);
  const expiry = () => machines.get('a').status.currentStatus.preserveExpiryTime;
  const annotate = (value) =>
    machines.patch('a', { metadata: { annotations: { [vocabulary.annotation]: value } } }).then(settle);
  await kubelet.setReady('a', false);
  await clock.advance(61_000);
  expect(expiry()).toBeUndefined();
  await annotate(vocabulary.keep[0]);
  expect((Date.parse(expiry()) - clock.now()) / 60_000).toBeCloseTo(60, 1);
  await annotate('false');
  expect(expiry()).toBeUndefined();
});

test('a deleted machine stays until its evicted pods have stopped', async () => {
  const { machines, kubelet, platformTasks, workloads, settle } = await setUp();
  for (const load of ['movable', 'daemon']) await workloads.add({ load, machine: 'a' });
  const release = platformTasks.stall({ stage: 'drain' });
  await machines.delete('a');
  await settle();
  expect([kubelet.node('a').spec.unschedulable, kubelet.isOff('a')]).toEqual([true, false]);
  release();
  await settle();
  expect(machines.get('a')).toBeUndefined();
});
