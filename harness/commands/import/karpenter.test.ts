import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { loadControllerFile } from '../../world/controllers/controller-file.ts';
import { imported } from './testing/imported.ts';

const deployment = (variables, args = []) => {
  const env = Object.entries(variables).map(([name, value]) => ({ name, value }));
  const containers = [{ image: 'public.ecr.aws/karpenter/controller:1.14.0@sha256:0', env, args }];
  return { kind: 'Deployment', spec: { template: { spec: { containers } } } };
};

test("Karpenter's settings are kept, and what leads to AWS is named", async () => {
  const env = { FEATURE_GATES: 'NodeRepair=true,NodeOverlay=false', BATCH_MAX_DURATION: '20s' };
  const own = { CLUSTER_NAME: 'acme', CLUSTER_ENDPOINT: 'https://acme.example', INTERRUPTION_QUEUE: 'acme' };
  const flags = ['--interruption-queue', 'acme', '--metrics-port=8080', '--enable-zonal-shift', '--isolated-vpc'];
  const { at, text, yaml, notes } = await imported(deployment({ ...env, ...own }, flags));
  expect(yaml('controller.yaml')).toMatchObject({
    extends: 'karpenter/aws',
    args: ['--interruption-queue=interruptions', '--isolated-vpc'],
    horizon: '45m',
  });
  expect(loadControllerFile(at('out/controller.yaml')).env).toMatchObject({
    ...env,
    INTERRUPTION_QUEUE: 'interruptions',
  });
  expect(text('controller.yaml')).not.toContain('acme');
  expect(notes).toContain('CLUSTER_ENDPOINT: with them it would reach a real cloud');
  expect(notes).toContain('Left out --enable-zonal-shift: it would reach a real cloud');
});

test('Karpenter for another cloud is refused', async () => {
  await expect(imported(deployment({ ARM_SUBSCRIPTION_ID: '0' }))).rejects.toThrow('this Karpenter is not for AWS');
});

const nodePool = (spec) => ({ apiVersion: 'karpenter.sh/v1', kind: 'NodePool', metadata: { name: 'shop' }, spec });
const claim = (id, { cpu = '4', labels = {}, ...status } = {}) => ({
  kind: 'NodeClaim',
  metadata: { name: `shop-${id}`, labels: { 'karpenter.sh/nodepool': 'shop', ...labels } },
  status: { providerID: `aws:///eu-west-1a/i-${id}`, capacity: { cpu, memory: '15Gi' }, ...status },
});
const node = (id) => ({
  kind: 'Node',
  metadata: { name: `ip-${id}`, labels: { 'karpenter.sh/nodepool': 'shop' } },
  spec: { providerID: `aws:///eu-west-1a/i-${id}`, taints: [{ key: 'karpenter.sh/disrupted', effect: 'NoSchedule' }] },
  status: { allocatable: { cpu: '3920m', memory: '14Gi' } },
});
const pod = (id, annotations) => ({ kind: 'Pod', metadata: { annotations }, spec: { nodeName: `ip-${id}` } });

test('NodePools, NodeClaims and Nodes become the pools of a provisioner', async () => {
  const budgets = [{ nodes: '50%' }, { nodes: '0', schedule: '@daily', duration: '1h' }];
  const { yaml, text, notes } = await imported([
    nodePool({ limits: { cpu: '20' }, disruption: { budgets }, template: { spec: { terminationGracePeriod: '48h' } } }),
    claim('a', { conditions: [{ type: 'Drifted', status: 'True' }] }),
    claim('b', { labels: { 'karpenter.sh/capacity-type': 'spot' } }),
    claim('c', { cpu: '2' }),
    claim('d', { providerID: undefined }),
    ...[node('a'), node('b'), node('orphan')],
    pod('a', { 'karpenter.sh/do-not-disrupt': 'true' }),
    pod('b', { 'cluster-autoscaler.kubernetes.io/safe-to-evict': 'false' }),
  ]);
  const requests = { cpu: '0m' };
  expect(yaml('fleet.yaml').role).toBe('provisioner');
  expect(yaml('fleet.yaml').given.pools).toEqual({
    'pool-1': {
      ...{ max: 5, limitOn: 'cpu', maxDisrupted: 2, drainTimeout: '48h', machineSize: { cpu: 4, memory: '14336Mi' } },
      machines: [
        { name: 'machine-1', load: 'protected', requests },
        { name: 'machine-2', revision: 2, spot: true, load: 'movable', requests },
        { name: 'machine-3', revision: 2, load: 'pinned' },
      ],
    },
  });
  expect(text('fleet.yaml')).not.toContain('shop');
  for (const note of ['its 1 that are unlaunched', 'budgets for certain hours', '1 of the Nodes'])
    expect(notes).toContain(note);
});

const AGENT = 'aws-sdk-go-v2/1.42.1 api/ec2#1.311.0 karpenter.sh-1.14.0';
const call = (second, eventName, fields) => ({
  ...{ eventName, eventSource: 'ec2.amazonaws.com', eventTime: `2025-03-04T09:00:${second}Z`, userAgent: AGENT },
  ...{ userIdentity: { arn: 'arn:aws:sts::111122223333:assumed-role/shop/1' }, ...fields },
});
const launch = (second, ...ids) =>
  call(second, 'CreateFleet', {
    requestParameters: {
      CreateFleetRequest: { TagSpecification: [{ Tag: [{ Value: 'shop', tag: 1, Key: 'karpenter.sh/nodepool' }] }] },
    },
    responseElements: {
      CreateFleetResponse: {
        fleetInstanceSet: ids.length > 0 ? { item: { instanceIds: { item: ids.map((id) => `i-${id}`) } } } : '',
      },
    },
  });
const tag = (second, id) =>
  call(second, 'CreateTags', {
    requestParameters: {
      resourcesSet: { items: [{ resourceId: `i-${id}` }] },
      tagSet: { items: [{ key: 'karpenter.sh/nodeclaim', value: 'shop-x' }] },
    },
  });
const terminate = (second, id, more = {}) =>
  call(second, 'TerminateInstances', {
    requestParameters: { instancesSet: { items: [{ instanceId: `i-${id}` }] } },
    ...more,
  });
const younger = { ...claim('a'), metadata: { ...claim('a').metadata, creationTimestamp: '2025-03-05T00:00:00Z' } };
const limited = [nodePool({ limits: { nodes: '2' } }), claim('a'), claim('b')];

test('launches and terminations become a timeline, with the signs of a duplicate and of an exceeded limit', async () => {
  const trail = [launch(10, 'b'), launch(11, 'b'), launch(12), launch(20, 'c'), tag(30, 'b'), terminate(50, 'c')];
  const stranger = terminate(51, 'other', { userAgent: 'aws-cli/2' });
  const dryRun = { ...launch(13), errorCode: 'Client.DryRunOperation' };
  const { text, notes } = await imported([...limited, ...trail, stranger, dryRun]);
  const events = text('timeline.jsonl')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(
    events.filter(({ role, request }) => role && !request).map(({ type, machine }) => `${type} ${machine}`),
  ).toEqual(['machine.created machine-2', 'machine.created machine-3', 'machine.deleting machine-3']);
  expect(notes).toContain('Suspected, but not shown: the launch of machine-3 in pool-1 at 2025-03-04T09:00:20Z');
  expect(notes).toContain('1 instance that it had launched and never tagged as claimed, first machine-3');
  expect(notes).toContain('1 request to launch got no instance');
  expect(text('timeline.jsonl')).not.toMatch(/shop|111122223333|"i-/);
  expect(text('report.html')).toContain('<title>scalesafe: No verdict');
  const [, packed] = /id="run-0">([^<]+)/.exec(text('report.html'));
  expect(JSON.parse(gunzipSync(Buffer.from(packed, 'base64'))).pools).toMatchObject([{ unsized: true }]);
});

test.each([
  ['one went before the next came', [launch(10, 'c'), tag(15, 'c'), terminate(20, 'c'), launch(30, 'b')]],
  ['an instance may have gone unseen', [launch(10, 'c'), launch(30, 'b')]],
  [
    'a machine of the export is younger than the trail',
    [younger, launch(10, 'c'), launch(20, 'b'), terminate(30, 'c')],
  ],
  ['the trail has no tags', [launch(10, 'c'), terminate(20, 'c'), launch(30, 'b')]],
])('nothing is suspected if %s', async (_, trail) => {
  const { notes } = await imported([...limited, ...trail]);
  expect(notes).toContain('That is not a pass');
  expect(notes).not.toMatch(/Suspected|never tagged/);
});
