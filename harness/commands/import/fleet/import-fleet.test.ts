import { expect, test } from 'vitest';
import { imported } from '../testing/imported.ts';

const CAPI = 'cluster.x-k8s.io';
const deployment = (name, { namespace = 'shop', clusterName = 'prod', apiVersion = `${CAPI}/v1beta2` } = {}) => ({
  ...{ apiVersion, kind: 'MachineDeployment' },
  ...{ metadata: { name, namespace }, spec: { clusterName, replicas: 1 } },
});
const machine = (name, labels, more = {}) => ({
  kind: 'Machine',
  metadata: { name, namespace: 'shop', labels, ...more },
});
const node = (name, set, kind = 'MachineSet') => ({
  kind: 'Node',
  metadata: { name, annotations: { [`${CAPI}/owner-name`]: set, [`${CAPI}/owner-kind`]: kind } },
});
const pod = (name, nodeName, kind = 'ReplicaSet') => ({
  kind: 'Pod',
  metadata: { name, namespace: 'shop', labels: { app: 'web' }, ownerReferences: [{ kind }] },
  spec: { nodeName, containers: [{}] },
  status: { phase: nodeName ? 'Running' : 'Pending' },
});

async function fleetOf(...items) {
  const { yaml, notes } = await imported({ kind: 'List', items }, { keepNames: true });
  return { ...yaml('fleet.yaml').given, notes };
}
const namesIn = (pool) => pool.machines.map(({ name }) => name);

test('a Node joins only the pool whose MachineSet owns it, and the others are counted', async () => {
  const long = 'l'.repeat(60);
  const { pools, notes } = await fleetOf(
    ...[deployment('web'), deployment(long), node('a', 'web-x7k2p'), node('b', 'web-gpu-x7k2p')],
    ...[node('c', 'web-cp', 'KubeadmControlPlane'), node('d', `${long.slice(0, 58)}x7k2p`)],
  );
  expect(Object.values(pools).map(namesIn)).toEqual([['a'], ['d']]);
  expect(notes).toContain('Left out 2 of the Nodes');
});

test('a Machine joins only the pool that its labels and namespace name', async () => {
  const of = (pool) => ({ [`${CAPI}/deployment-name`]: pool });
  const { pools, notes } = await fleetOf(
    ...[deployment('web'), machine('a', of('web')), machine('b', of('web-gpu'))],
    machine('c', of('web'), { namespace: 'other' }),
    machine('d', of('web'), { deletionTimestamp: '2025-03-04T09:00:00Z' }),
    machine('web-cp-x7k2p', { [`${CAPI}/control-plane`]: '' }),
  );
  expect(namesIn(pools.web)).toEqual(['a']);
  expect(notes).toContain('web starts without its 1 being deleted');
});

test("Gardener's Machines and Nodes find their pool", async () => {
  const pool = deployment('shoot-z1', { apiVersion: 'machine.sapcloud.io/v1alpha1' });
  const named = {
    kind: 'Node',
    metadata: { name: 'n', labels: { 'node.gardener.cloud/machine-name': 'shoot-z1-5d8f7-x7k2p' } },
  };
  for (const member of [machine('a', { name: 'shoot-z1' }), named])
    expect(namesIn((await fleetOf(pool, member)).pools['shoot-z1'])).toEqual([expect.any(String)]);
});

test('a Node without any pod counts as busy, and a pod that is exported twice counts once', async () => {
  const nodes = ['a', 'b', 'c'].map((name) => node(name, 'web-x7k2p'));
  const pods = [pod('one', 'a'), pod('one', 'a'), pod('agent', 'b', 'DaemonSet'), pod('waiting', undefined)];
  const { pools, notes } = await fleetOf(deployment('web'), ...nodes, ...pods);
  expect(pools.web.machines.map(({ load, pods }) => [load, pods])).toEqual([
    ['movable', undefined],
    ['daemon', undefined],
    ['movable', undefined],
  ]);
  for (const note of ['pods of 1 of its machines', 'wants 1 machines and the files show 3', '1 pending pod', 'with -A'])
    expect(notes).toContain(note);
});

test('of two budgets that cover a pod, the stricter is kept', async () => {
  const budget = (name, maxUnavailable) => ({
    kind: 'PodDisruptionBudget',
    metadata: { name, namespace: 'shop' },
    spec: { maxUnavailable, selector: {} },
  });
  const items = [node('a', 'web-x7k2p'), pod('one', 'a'), budget('strict', 0), budget('loose', 5)];
  expect(Object.values((await fleetOf(deployment('web'), ...items)).budgets)).toMatchObject([{ maxUnavailable: 0 }]);
});

test("the autoscaler's discovery flag chooses among the MachineDeployments of several clusters", async () => {
  const args = ['--cloud-provider=clusterapi', '--node-group-auto-discovery=clusterapi:clusterName=prod'];
  const pools = [deployment('web'), deployment('db', { clusterName: 'test' })];
  expect(Object.keys((await fleetOf({ kind: 'Pod', spec: { containers: [{ args }] } }, ...pools)).pools)).toEqual([
    'web',
  ]);
  expect((await fleetOf(...pools)).notes).toContain('The pools are from 2 clusters');
});

const group = { AutoScalingGroupName: 'web', MinSize: 0, MaxSize: 5, DesiredCapacity: 0 };

test('groups of one name in two regions are not taken for one', async () => {
  const inRegion = (region) => ({
    ...group,
    AutoScalingGroupARN: `arn:aws:autoscaling:${region}:1:autoScalingGroup:x`,
  });
  await expect(fleetOf(inRegion('eu-west-1'), inRegion('us-east-1'))).rejects.toThrow('two clusters have a pool "web"');
});

test('a process that only AWS uses may be suspended', async () => {
  const SuspendedProcesses = ['RemoveFromLoadBalancerLowPriority', 'Launch'].map((ProcessName) => ({ ProcessName }));
  expect((await fleetOf({ ...group, SuspendedProcesses })).pools.web.suspended).toEqual(['Launch']);
});
