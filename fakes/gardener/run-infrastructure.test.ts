import { expect, test } from 'vitest';
import { INFRASTRUCTURE_FINALIZER } from '../machines/follow-stages.ts';
import { setUpGardener } from './testing/set-up-gardener.ts';

test('a Machine gets a VM and a Node with one provider ID, unless launches are stalled', async () => {
  const { platformTasks, machines, kubelet, settle } = await setUpGardener();
  const release = platformTasks.stall({ stage: 'launch' });
  await settle();
  expect([machines.get('b').spec.providerID, kubelet.node('b')]).toEqual([undefined, undefined]);
  release();
  await settle();
  expect([machines.get('b').spec.providerID, kubelet.node('b').spec.providerID]).toEqual([
    'scalesafe:///b',
    'scalesafe:///b',
  ]);
});

test('the VM outlives every other finalizer, and then takes its pods and Node with it', async () => {
  const { machines, kubelet, workloads, settle } = await setUpGardener();
  await workloads.add({ load: 'pinned', machine: 'a' });
  await machines.delete('a');
  await settle();
  expect(kubelet.pods('a')).toHaveLength(1);
  await machines.patch('a', { metadata: { finalizers: [INFRASTRUCTURE_FINALIZER] } });
  await settle();
  expect([machines.get('a'), kubelet.node('a'), kubelet.pods('a')]).toEqual([undefined, undefined, []]);
});

test('a Machine that is deleted before its Node has joined never gets one', async () => {
  const { platformTasks, machines, kubelet, settle } = await setUpGardener();
  const release = platformTasks.stall({ stage: 'register' });
  await settle();
  await machines.delete('b');
  release();
  await settle();
  expect(kubelet.node('b')).toBeUndefined();
});

test('a Node that was removed does not come back', async () => {
  const { machines, kubelet, settle } = await setUpGardener();
  await settle();
  await kubelet.removeNode('b');
  await machines.patch('b', { metadata: { labels: { touched: 'yes' } } });
  await settle();
  expect(kubelet.node('b')).toBeUndefined();
});
