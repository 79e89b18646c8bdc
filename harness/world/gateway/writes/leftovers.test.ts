import { expect, test } from 'vitest';
import { NODE, setUpCluster } from '../testing/set-up-cluster.ts';

const excluded = (value) => ({ labels: { 'node.kubernetes.io/exclude-from-external-load-balancers': value } });
const tainted = (...keys) => ({ taints: keys.map((key) => ({ key, effect: 'NoSchedule' })) });

test("a pool's own taint does not take a Node out of service, but a further one does", async () => {
  const { send, nodes } = await setUpCluster();
  await nodes.create({ metadata: { name: 'c-node' }, spec: tainted('gpu') });
  const patch = async (body) => (await send('PATCH', `${NODE}/c-node`, body)).unmodelled;
  expect(await patch({ metadata: excluded('yes') })).toContain('on an object that stays');
  expect(await patch({ spec: tainted('gpu', 'leaving') })).toBeUndefined();
});

test('a Node may return to service once the label has been taken off, whatever other Nodes have', async () => {
  const { send } = await setUpCluster();
  const patch = async (node, body) => (await send('PATCH', `${NODE}/${node}`, body)).unmodelled;
  for (const node of ['a-node', 'b-node']) await patch(node, { metadata: excluded('yes'), spec: tainted('leaving') });
  await patch('a-node', { metadata: excluded(null) });
  expect(await patch('a-node', { spec: tainted() })).toBeUndefined();
  expect(await patch('b-node', { spec: tainted() })).toContain('on an object that stays');
});
