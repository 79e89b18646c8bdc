import { expect, test } from 'vitest';
import { runHosts } from './run-hosts.ts';
import { setUpCloud } from './testing/set-up-cloud.ts';

test('a new server gets its own Node, and keeps it, while that of an earlier one with its name lingers', async () => {
  const { cloud, platformTasks, ids, settle } = setUpCloud(1, { labelOnly: true });
  const nodes = new Map([['a', ids.a]]);
  const kubelet = {
    node: (machine) => nodes.get(machine),
    register: async ({ machine, providerId }) => void (nodes.has(machine) || nodes.set(machine, providerId)),
    removeNode: async (machine) => void nodes.delete(machine),
    powerOff: async () => {},
  };
  runHosts({ cloud, kubelet, platformTasks, identify: ({ id }) => ({ providerId: id }) });
  const release = platformTasks.stall({ stage: 'node-removal' });
  cloud.vanish(ids.a);
  const { id } = cloud.create('workers', { name: 'a' });
  await settle();
  release();
  await settle();
  expect([...nodes]).toEqual([['a', id]]);
});
