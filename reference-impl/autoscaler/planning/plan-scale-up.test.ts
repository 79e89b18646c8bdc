import { describe, expect, test } from 'vitest';
import { templateFromAnnotations, templateFromTags } from '../node-template.ts';
import { machine, nodesOf, pod, pool } from '../testing/fleet.ts';
import { planScaleUp } from './plan-scale-up.ts';

function sizes(pools, pending, backedOff?) {
  const plan = planScaleUp(pools, nodesOf(pools), pending, (name) => name === backedOff);
  return Object.fromEntries([...plan].map(([{ name }, size]) => [name, size]));
}
const full = (name, fields?) => machine(name, [pod(1000)], fields);
const large = (count) => Array(count).fill(pod(750));

test('packs pending pods onto as few new nodes as first fit allows', () => {
  expect(sizes([pool([full('a')])], [...large(2), pod(250), pod(250)])).toEqual({ workers: 3 });
});

test('leaves room for the daemons that a new node will run', () => {
  expect(sizes([pool([machine('a', [pod(400, { kind: 'daemon' })])])], large(1))).toEqual({});
});

test('counts free nodes, starting nodes, machines with no Node and unfilled slots', () => {
  const machines = [
    machine('a'),
    machine('b', [], { ready: false, starting: true }),
    { ...machine('c'), node: undefined },
  ];
  expect(sizes([pool(machines, { desired: 4 })], large(4))).toEqual({});
  expect(sizes([pool(machines, { desired: 4 })], large(5))).toEqual({ workers: 5 });
});

test('does not count a node that is being removed, or is broken', () => {
  const machines = [full('a'), machine('b', [], { taintedAt: 0 }), machine('c', [pod(1)], { ready: false })];
  expect(sizes([pool(machines)], large(1))).toEqual({ workers: 4 });
});

test('stops at the maximum and spills into the next pool', () => {
  const pools = [pool([full('a')], { max: 2 }), pool([full('b')], { name: 'spare' })];
  expect(sizes(pools, large(3))).toEqual({ workers: 2, spare: 3 });
});

test('expects nothing more of a pool that is backed off', () => {
  const pools = [pool([full('a')], { desired: 3 }), pool([full('b')], { name: 'spare' })];
  expect(sizes(pools, large(2), 'workers')).toEqual({ spare: 3 });
});

test('follows node selectors, but never one that names a host', () => {
  const labels = { disk: 'ssd', 'kubernetes.io/hostname': 'b' };
  const pools = [pool([full('a')]), pool([full('b', { labels })], { name: 'fast' })];
  expect(sizes(pools, [pod(1, { nodeSelector: { disk: 'ssd' } })])).toEqual({ fast: 2 });
  expect(sizes(pools, [pod(1, { nodeSelector: labels })])).toEqual({});
});

test('does not wait for an old node that is not ready, even once its pods have left it', () => {
  expect(sizes([pool([full('a'), machine('b', [], { ready: false })])], large(1))).toEqual({ workers: 3 });
});

describe.each([
  [
    'tags',
    templateFromTags({
      'k8s.io/cluster-autoscaler/node-template/resources/cpu': '2',
      'k8s.io/cluster-autoscaler/node-template/resources/memory': '4Gi',
      'k8s.io/cluster-autoscaler/node-template/label/example.com/disk': 'ssd',
      'k8s.io/cluster-autoscaler/node-template/taint/example.com/gpu': 'yes:NoSchedule',
    }),
  ],
  [
    'annotations',
    templateFromAnnotations({
      'capacity.cluster-autoscaler.kubernetes.io/cpu': '2',
      'capacity.cluster-autoscaler.kubernetes.io/memory': '4Gi',
      'capacity.cluster-autoscaler.kubernetes.io/labels': 'a=b,example.com/disk=ssd',
      'capacity.cluster-autoscaler.kubernetes.io/taints': 'example.com/gpu=yes:NoSchedule,soft:PreferNoSchedule',
    }),
  ],
])('an empty pool that describes its nodes in %s', (_, template) => {
  const wanting = (tolerations) =>
    Array(3).fill(pod(1000, { nodeSelector: { 'example.com/disk': 'ssd' }, tolerations }));

  test.each([
    [[{ key: 'example.com/gpu', value: 'yes' }], { workers: 2 }],
    [[{ operator: 'Exists' }], { workers: 2 }],
    [[{ key: 'example.com/gpu', value: 'no' }], {}],
    [[{ key: 'example.com/gpu', operator: 'Exists', effect: 'NoExecute' }], {}],
    [[], {}],
  ])('is raised for pods that tolerate %j to %j', (tolerations, expected) => {
    expect(sizes([pool([], { template })], wanting(tolerations))).toEqual(expected);
  });
});
