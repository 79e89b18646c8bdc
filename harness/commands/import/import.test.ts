import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { selectContracts } from '../../contract/select-contracts.ts';
import { scratch } from '../../dev/testing/scratch.ts';
import { bundled } from '../../system/files/bundled.ts';
import { loadControllerFile } from '../../world/controllers/controller-file.ts';
import { importFiles } from './import.ts';
import { imported } from './testing/imported.ts';

const pod = (container) => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: {},
  spec: { containers: [{ image: 'example.com:5000/cluster-autoscaler:v1', ...container }] },
});
const groups = JSON.parse(readFileSync(bundled('examples/import/groups.json'), 'utf8'));
const [group] = groups.AutoScalingGroups;
const WAIT = [{ name: 'WAIT', value: '1h' }];

test.each([
  { args: ['--cloud-provider=aws', '--scale-down-unneeded-time=1h', '--v=4'] },
  { command: ['./ca', '--cloud-provider', 'aws'], args: ['-scale-down-unneeded-time', '$(WAIT)', '-v4'], env: WAIT },
  {
    command: ['/bin/sh', '-ec'],
    args: [
      '# start\nV=4\nexec ./ca --cloud-provider="aws" \\\n --scale-down-unneeded-time $WAIT -v=$V 2>&1 | tee -a /log',
    ],
    env: WAIT,
  },
  { command: ['sh', '-c', './ca --cloud-provider=aws "$@"', 'sh'], args: ['--scale-down-unneeded-time=1h', '-v', '4'] },
  {
    command: ['tini', '-g', '--', 'cluster-autoscaler', '--cloud-provider=aws', '--scale-down-unneeded-time=1h', '-v4'],
  },
  {
    command: [
      'sh',
      '-c',
      `./ca --cloud-provider=aws --cluster-name="a;b|c" --scale-down-unneeded-time=1h -v4 # it's; -a -b`,
    ],
  },
])('flags are the same in any spelling: %j', async (container) => {
  const { yaml } = await imported(pod(container));
  expect(yaml('controller.yaml')).toMatchObject({
    extends: 'cluster-autoscaler/aws',
    args: ['--scale-down-unneeded-time=1h', '--v=4'],
    horizon: '1h30m',
  });
});

test('credentials and real addresses are named, and never copied', async () => {
  const args = [
    '--cloud-provider=aws',
    '--api-token=hunter2',
    '--user-agent=$(DB_PASSWORD)',
    '--grpc-expander-url=hunter2.example:7000',
    '--kubernetes=https://hunter2.example',
    '--aws-use-static-instance-list=false',
    '--node-group-auto-discovery=asg:tag=hunter2',
    '--expander=grpc,random',
  ];
  const { at, text, notes } = await imported(pod({ args, env: [{ name: 'DB_PASSWORD', value: 'hunter2' }] }));
  expect(text('controller.yaml') + notes).not.toContain('hunter2');
  expect(notes).toContain('Left out --grpc-expander-url: it would reach a real cloud');
  const resolved = loadControllerFile(at('out/controller.yaml')).args;
  expect(resolved).toEqual(expect.arrayContaining(['--aws-use-static-instance-list=true', '--expander=random']));
  expect(resolved.filter((flag) => flag.startsWith('--nodes'))).toEqual([]);
});

test.each([
  { image: 'rancher/mirrored-cluster-api-controller:v1.9.5' },
  { image: 'controller', command: ['/manager', '--feature-gates=MachineSetPreflightChecks=${EXP_CHECKS:=true}'] },
])('the Cluster API manager is recognised: %j', async (container) => {
  const { yaml, notes } = await imported(pod({ ...container, args: ['--leader-elect'] }));
  expect(yaml('controller.yaml').extends).toBe('cluster-api');
  expect(notes).toContain('Left out --leader-elect');
});

test("an autoscaler on Azure keeps its switches, and none of its account's values", async () => {
  const variables = { AZURE_ENABLE_FORCE_DELETE: 'true', ARM_RESOURCE_GROUP: 'acme', ARM_VM_TYPE: 'standard' };
  const env = Object.entries(variables).map(([name, value]) => ({ name, value }));
  const { yaml, notes } = await imported(pod({ args: ['--cloud-provider=azure'], env }));
  expect(yaml('controller.yaml').extends).toBe('cluster-autoscaler/azure');
  expect(yaml('controller.yaml').env).toEqual({ AZURE_ENABLE_FORCE_DELETE: 'true' });
  expect(notes).toContain('If your ARM_VM_TYPE is not vmss');
});

test('replicas, a sidecar and variables that the files do not show are named', async () => {
  const containers = [
    { image: 'machine-controller-manager:v0.62.1-acme', envFrom: [{ secretRef: { name: 'keys' } }] },
    { command: ['./machine-controller', '--machine-drain-timeout=5m'] },
  ];
  const { notes, text } = await imported({
    kind: 'Deployment',
    spec: { replicas: 2, template: { spec: { containers } } },
  });
  for (const note of ['--replicas 2', '--machine-drain-timeout', '1 source under envFrom'])
    expect(notes).toContain(note);
  expect(text('controller.yaml')).toContain('the image tag v0.62.1.');
});

test.each([
  [pod({ args: ['--cloud-provider=gce'] }), /input:1: --cloud-provider=gce would reach a real cloud/],
  ['{"Records": [\n{"a": 1}', /input:1: .*cut short/],
  [{ ...group, Instances: [{ LifecycleState: 'Fine' }] }, /"Fine" is not a LifecycleState/],
  [{ ...group, AutoScalingGroupName: undefined }, /input:1: this record has no AutoScalingGroupName/],
  [{ ActivityId: 'a', StartTime: '2025-03-04T09:00:00Z', Description: 'Terminating' }, /this record has no Cause/],
  ['User name,Event time,Event source,AWS region\na,b,c,d\n', /input:1: this table lacks a column/],
  [{ kind: 'Service' }, /nothing to import/],
  [{ ...group, MinSize: 30 }, /input:1: min \(30\) is above max/],
])('bad input is refused with its cause, and nothing is written: %j', async (input, message) => {
  const at = scratch({ input });
  await expect(importFiles([at('input')], { out: at('out') })).rejects.toThrow(message);
  expect(readdirSync(at())).toEqual(['input']);
});

test('a group gives the same fleet in each form, without its real names', async () => {
  const json = JSON.stringify(groups);
  const fleet = (await imported(groups)).text('fleet.yaml');
  expect(fleet).not.toMatch(/shop|i-0a/);
  const lower = json.replace(/"\w+":/g, (key) => key.toLowerCase());
  for (const form of [gzipSync(json), Buffer.from(`\uFEFF${json}`, 'utf16le'), JSON.stringify(group), lower])
    expect((await imported(form)).text('fleet.yaml')).toBe(fleet);
  expect((await imported(groups, { keepNames: true })).yaml('fleet.yaml').given.pools).toHaveProperty('shop-workers');
});

test("the controller's flags choose the groups, and Nodes, pods and budgets fill them", async () => {
  const node = {
    kind: 'Node',
    metadata: { name: 'n' },
    spec: { providerID: `aws:///eu-west-1a/${group.Instances[0].InstanceId}` },
    status: { allocatable: { cpu: '1930m', memory: '7Gi' } },
  };
  const web = (cpu) => ({
    kind: 'Pod',
    metadata: { labels: { app: 'web' }, ownerReferences: [{ kind: 'ReplicaSet' }] },
    spec: { nodeName: 'n', containers: [{ resources: { requests: { cpu } } }] },
  });
  const budget = {
    kind: 'PodDisruptionBudget',
    metadata: { name: 'web' },
    spec: { minAvailable: 1, selector: { matchLabels: { app: 'web' } } },
  };
  const items = [
    pod({ args: ['--cloud-provider=aws', '--nodes=2:7:shop-workers'] }),
    group,
    { ...group, AutoScalingGroupName: 'other' },
    node,
    web('100m'),
    web('300m'),
    budget,
  ];
  const { given } = (await imported({ kind: 'List', items })).yaml('fleet.yaml');
  expect(Object.keys(given.pools)).toEqual(['pool-1']);
  expect(given.pools['pool-1']).toMatchObject({
    min: 2,
    max: 7,
    machineSize: { cpu: '1930m', memory: '7168Mi' },
    machines: [
      { load: 'movable', pods: 2, requests: { cpu: '200m' }, app: 'app-1' },
      { load: 'pinned' },
      { load: 'pinned' },
    ],
  });
  expect(given.budgets).toEqual({ 'app-1': { app: 'app-1', maxUnavailable: 1 } });
});

test('a Rancher Cluster and a MachineDeployment become pools', async () => {
  const limits = (prefix) => ({ [`${prefix}min-size`]: '1', [`${prefix}max-size`]: '9' });
  const machinePools = [
    { name: 'etcd', etcdRole: true },
    {
      name: 'w',
      workerRole: true,
      quantity: 4,
      machineDeploymentAnnotations: limits('cluster.provisioning.cattle.io/autoscaler-'),
    },
  ];
  const cluster = {
    apiVersion: 'provisioning.cattle.io/v1',
    kind: 'Cluster',
    metadata: { name: 'c' },
    spec: { rkeConfig: { machinePools } },
  };
  const deployment = {
    apiVersion: 'cluster.x-k8s.io/v1beta2',
    kind: 'MachineDeployment',
    metadata: { name: 'w', annotations: limits('cluster.x-k8s.io/cluster-api-autoscaler-node-group-') },
    spec: { replicas: 4, rollout: { strategy: { rollingUpdate: { maxSurge: '30%' } } } },
  };
  const pool = { min: 1, max: 9, desired: 4, machines: [{ count: 4, load: 'pinned' }] };
  expect((await imported(cluster)).yaml('fleet.yaml').given.pools).toEqual({ 'pool-1': pool });
  expect((await imported(deployment)).yaml('fleet.yaml').given.pools).toEqual({ 'pool-1': { ...pool, maxSurge: 2 } });
});

test('a manifest that is given as a contract points to import', () => {
  const at = scratch({ 'pod.yaml': stringify(pod({})) });
  expect(() => selectContracts([at('pod.yaml')])).toThrow(/scalesafe import .*pod.yaml --out/);
});
