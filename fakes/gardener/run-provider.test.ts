import { expect, test } from 'vitest';
import { phaseOf } from './objects.ts';
import { runProvider } from './run-provider.ts';
import { setUpGardener } from './testing/set-up-gardener.ts';
import { VOCABULARIES } from './vocabularies.ts';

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
