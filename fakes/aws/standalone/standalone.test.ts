import { describe, expect, it } from 'vitest';
import { UNMODELLED_HEADER } from '../../unmodelled.ts';
import { IMAGE_ID, NODE_ROLE } from '../defaults.ts';
import { setUpAws } from '../testing/set-up-aws.ts';
import { setUpRegion, ZONES } from '../testing/set-up-region.ts';
import { subnetIn } from '../zones.ts';
import { followWithDelay } from './delayed-view.ts';
import { kubeletSettingsIn } from './kubelet-settings.ts';

const TEMPLATE = { LaunchTemplateName: 'nodes', 'LaunchTemplateData.ImageId': IMAGE_ID };
const CONFIG = 'LaunchTemplateConfigs.1';
const COUNT = 'TargetCapacitySpecification.TotalTargetCapacity';
const FLEET = {
  Type: 'instant',
  [`${CONFIG}.LaunchTemplateSpecification.LaunchTemplateName`]: 'nodes',
  [`${CONFIG}.LaunchTemplateSpecification.Version`]: '$Latest',
  [`${CONFIG}.Overrides.1.InstanceType`]: 'm5.xlarge',
  [COUNT]: 1,
  'TargetCapacitySpecification.DefaultTargetCapacityType': 'on-demand',
  'TagSpecification.1.ResourceType': 'instance',
  'TagSpecification.1.Tag.1.Key': 'owner',
  'TagSpecification.1.Tag.1.Value': 'test',
};
const OWNED = { 'Filter.1.Name': 'tag:owner', 'Filter.1.Value.1': 'test' };

const idsIn = (fleet) => (fleet.fleetInstanceSet.item ?? []).flatMap(({ instanceIds }) => instanceIds.item);

async function setUp(template = {}) {
  const world = setUpRegion();
  const { ec2, post } = world;
  await ec2('CreateLaunchTemplate', { ...TEMPLATE, ...template });
  return {
    ...world,
    launch: (changes = {}) => ec2('CreateFleet', { ...FLEET, ...changes }),
    listed: async (query = OWNED) =>
      ((await ec2('DescribeInstances', query)).reservationSet.item ?? []).flatMap((one) => one.instancesSet.item),
    iam: (Action, parameters = {}) => post({ Action, Version: '2010-05-08', InstanceProfileName: 'p', ...parameters }),
  };
}

describe('a fleet', () => {
  it('launches instances that boot, can be tagged, and stay listed once terminated', async () => {
    const { launch, listed, ec2, settle } = await setUp();
    const [id] = idsIn(await launch());
    const states = async () => (await listed()).map(({ instanceState }) => instanceState.name);
    expect(await states()).toEqual(['pending']);
    await settle();
    await ec2('CreateTags', { 'ResourceId.1': id, 'Tag.1.Key': 'claim', 'Tag.1.Value': 'one' });
    expect(await listed({ 'Filter.1.Name': 'tag-key', 'Filter.1.Value.1': 'claim' })).toMatchObject([
      { instanceId: id, instanceState: { name: 'running' }, subnetId: subnetIn(ZONES[0]) },
    ]);
    await ec2('TerminateInstances', { 'InstanceId.1': id });
    expect(await states()).toEqual(['shutting-down']);
    await settle();
    await ec2('TerminateInstances', { 'InstanceId.1': id });
    expect(await states()).toEqual(['terminated']);
  });

  it('is launched once for each client token', async () => {
    const { launch, listed } = await setUp();
    const first = await launch({ ClientToken: 'a' });
    expect(idsIn(await launch({ ClientToken: 'a' }))).toEqual(idsIn(first));
    expect(await launch({ ClientToken: 'a', [COUNT]: 2 })).toMatchObject({ Code: 'IdempotentParameterMismatch' });
    expect(await listed()).toHaveLength(1);
    for (const again of [{ ClientToken: 'b' }, {}, {}]) await launch(again);
    expect(await listed()).toHaveLength(4);
  });

  it('launches nothing in a dry run, which leaves its token unused', async () => {
    const { launch, listed } = await setUp();
    expect(await launch({ ClientToken: 'a', DryRun: true })).toMatchObject({ Code: 'DryRunOperation' });
    expect(await listed()).toEqual([]);
    expect(idsIn(await launch({ ClientToken: 'a' }))).toHaveLength(1);
  });

  it('gets what capacity there is, and an error for the rest', async () => {
    const { launch, instances } = await setUp();
    instances.limit({ remaining: 2 });
    const fleet = await launch({ [COUNT]: 3 });
    expect(idsIn(fleet)).toHaveLength(2);
    expect(fleet.errorSet.item).toMatchObject([{ errorCode: 'InsufficientInstanceCapacity' }]);
  });

  it('spreads over the zones that it is offered', async () => {
    const { launch, listed } = await setUp();
    const second = { [`${CONFIG}.Overrides.2.InstanceType`]: 'm5.xlarge' };
    await launch({ ...second, [`${CONFIG}.Overrides.2.SubnetId`]: subnetIn(ZONES[1]), [COUNT]: 2 });
    expect((await listed()).map(({ placement }) => placement.availabilityZone).sort()).toEqual(ZONES);
  });

  it.each([
    [{ [`${CONFIG}.LaunchTemplateSpecification.Version`]: 2 }, {}, 'InvalidLaunchTemplateId.VersionNotFound'],
    [{ [`${CONFIG}.Overrides.1.SubnetId`]: 'subnet-0' }, {}, 'InvalidSubnetID.NotFound'],
    [{ [`${CONFIG}.Overrides.1.ImageId`]: 'ami-0' }, {}, 'InvalidAMIID.NotFound'],
    [{}, { LaunchTemplateName: 'other' }, 'InvalidLaunchTemplateName.NotFoundException'],
    [{}, { 'LaunchTemplateData.SecurityGroupId.1': 'sg-0' }, 'InvalidGroup.NotFound'],
    [{}, { 'LaunchTemplateData.IamInstanceProfile.Name': 'none' }, 'InvalidParameterValue'],
  ])('with %j and a template with %j is refused', async (changes, template, Code) => {
    const { launch, listed } = await setUp(template);
    expect(await launch(changes)).toMatchObject({ Code });
    expect(await listed()).toEqual([]);
  });
});

it('RunInstances launches what capacity there is, once for each token, and fails if there is none', async () => {
  const { ec2, instances } = await setUp();
  const input = { ImageId: IMAGE_ID, InstanceType: 'c5.large', SubnetId: subnetIn(ZONES[1]), MinCount: 1, MaxCount: 3 };
  const run = (ClientToken) => ec2('RunInstances', { ...input, ClientToken });
  instances.limit({ remaining: 2 });
  const { instancesSet } = await run('a');
  expect(instancesSet.item).toHaveLength(2);
  expect(await run('a')).toMatchObject({ instancesSet });
  expect(await run('b')).toMatchObject({ Code: 'InsufficientInstanceCapacity' });
  expect(instances.all().map(({ type, zone }) => `${type} ${zone}`)).toEqual(Array(2).fill(`c5.large ${ZONES[1]}`));
});

it('a delayed view leaves out a new instance, and shows an old state, for as long as its delay', async () => {
  const { launch, instances, platformTasks, clock } = await setUp();
  const { view } = followWithDelay(instances, platformTasks, 'lag', 60_000);
  const [id] = idsIn(await launch());
  await clock.advance(50_000);
  instances.vanish(id);
  expect(view.all()).toEqual([]);
  await clock.advance(20_000);
  expect(view.get(id).state).toBe('running');
});

it('an instance profile takes one role, and is kept while an instance has it', async () => {
  const { iam, launch, instances } = await setUp({ 'LaunchTemplateData.IamInstanceProfile.Name': 'p' });
  const role = { RoleName: NODE_ROLE };
  const statusOf = async (action, parameters?) => (await iam(action, parameters)).status;
  expect(await statusOf('GetInstanceProfile')).toBe(404);
  await iam('CreateInstanceProfile');
  expect(await statusOf('AddRoleToInstanceProfile', { RoleName: 'other' })).toBe(404);
  expect([await statusOf('AddRoleToInstanceProfile', role), await statusOf('AddRoleToInstanceProfile', role)]).toEqual([
    200, 409,
  ]);
  const [id] = idsIn(await launch());
  expect(await statusOf('DeleteInstanceProfile')).toBe(409);
  expect((await iam('RemoveRoleFromInstanceProfile', role)).headers.has(UNMODELLED_HEADER)).toBe(true);
  instances.vanish(id);
  await iam('RemoveRoleFromInstanceProfile', role);
  expect([await statusOf('DeleteInstanceProfile'), await statusOf('GetInstanceProfile')]).toEqual([200, 404]);
});

it('answers the reads of EKS, Systems Manager and the Price List', async () => {
  const { respond } = await setUp();
  const read = async (path, init?) => (await respond(new Request(`http://aws.test${path}`, init))).json();
  const call = (target, input) =>
    read('/', { method: 'POST', headers: { 'x-amz-target': target }, body: JSON.stringify(input) });
  const image = (arch) => ({
    Name: `/aws/service/eks/optimized-ami/1.34/amazon-linux-2023/${arch}/standard/recommended/image_id`,
  });
  expect(await read('/clusters/demo')).toMatchObject({ cluster: { name: 'demo', status: 'ACTIVE' } });
  expect(await read('/clusters/other')).toMatchObject({ __type: 'ResourceNotFoundException' });
  expect(await call('AmazonSSM.GetParameter', image('x86_64'))).toMatchObject({ Parameter: { Value: IMAGE_ID } });
  expect(await call('AmazonSSM.GetParameter', image('arm64'))).toMatchObject({ __type: 'ParameterNotFound' });
  expect(await call('AmazonSSM.GetParameter', null)).toMatchObject({ __type: 'ValidationException' });
  const Filters = [{ Type: 'TERM_MATCH', Field: 'instanceType', Value: 'm5.xlarge' }];
  const { PriceList } = await call('AWSPriceListService.GetProducts', { ServiceCode: 'AmazonEC2', Filters });
  expect(PriceList).toEqual([expect.stringContaining('"USD":"0.192')]);
});

it('the queue holds a poll until an instance changes, and repeats a notice until it is deleted', async () => {
  const { respond, launch, clock } = await setUp();
  async function sqs(action, input) {
    const init = {
      headers: { 'x-amz-target': `AmazonSQS.${action}` },
      body: JSON.stringify({ QueueUrl: 'q', ...input }),
    };
    return (await respond(new Request('http://aws.test/', { method: 'POST', ...init }))).json();
  }
  const receive = async (input = {}) => (await sqs('ReceiveMessage', { MaxNumberOfMessages: 10, ...input })).Messages;
  const statesIn = (messages) => messages.map(({ Body }) => JSON.parse(Body).detail.state);
  const polled = receive({ WaitTimeSeconds: 20 });
  await clock.advance(10_000);
  await launch();
  expect(statesIn(await polled)).toEqual(['pending']);
  await clock.advance(1000);
  const [{ ReceiptHandle }] = await receive();
  await sqs('DeleteMessage', { ReceiptHandle });
  await clock.advance(60_000);
  expect(statesIn(await receive())).toEqual(['pending']);
});

describe('is not modelled:', () => {
  const RUN = { 'LaunchTemplate.LaunchTemplateName': 'nodes', InstanceType: 'm5.large', MinCount: 1, MaxCount: 1 };
  const other = { ...TEMPLATE, LaunchTemplateName: 'other' };

  it.each([
    ['a fleet that keeps launching', 'CreateFleet', { ...FLEET, Type: 'maintain' }],
    ['a fleet that ends by itself', 'CreateFleet', { ...FLEET, ValidUntil: '2030-01-01' }],
    ['weighted capacity', 'CreateFleet', { ...FLEET, [`${CONFIG}.Overrides.1.WeightedCapacity`]: 2 }],
    ['a launch of all or none', 'RunInstances', { ...RUN, MinCount: 2, MaxCount: 2 }],
    [
      'protection from termination',
      'CreateLaunchTemplate',
      { ...other, 'LaunchTemplateData.DisableApiTermination': true },
    ],
    ['deleting a fleet', 'DeleteFleets', { 'FleetId.1': 'fleet-0', TerminateInstances: true }],
  ])('%s', async (_what, Action, parameters) => {
    const { post, instances } = await setUp();
    expect((await post({ Action, Version: '2016-11-15', ...parameters })).headers.has(UNMODELLED_HEADER)).toBe(true);
    expect(instances.all()).toEqual([]);
  });

  it('stopping an instance, which nothing would replace', async () => {
    const { post, launch, settle } = await setUp();
    const [id] = idsIn(await launch());
    await settle();
    const response = await post({ Action: 'StopInstances', Version: '2016-11-15', 'InstanceId.1': id });
    expect(response.headers.has(UNMODELLED_HEADER)).toBe(true);
  });

  it('a fleet in an account that has only groups', async () => {
    const response = await setUpAws().post({ Action: 'CreateFleet', Version: '2016-11-15', ...FLEET });
    expect(response.headers.get(UNMODELLED_HEADER)).toBe('CreateFleet');
  });
});

describe("the kubelet's settings", () => {
  const expected = { labels: { tier: 'web', empty: '' }, taints: [{ key: 'a.io/b', value: 'c', effect: 'NoExecute' }] };
  const nodeConfig = `MIME-Version: 1.0
Content-Type: multipart/mixed; boundary="//"

--//
Content-Type: application/node.eks.aws

kind: NodeConfig
spec:
  kubelet:
    config: { registerWithTaints: [{ key: a.io/b, value: c, effect: NoExecute }] }
    flags: ['--node-labels="tier=web,empty="']

--//--
`;

  it.each([
    [
      'flags',
      `bootstrap.sh --kubelet-extra-args '--node-labels="tier=web,empty=" --register-with-taints=a.io/b=c:NoExecute'`,
    ],
    ['a NodeConfig', nodeConfig],
  ])('are found in %s', (_form, userData) => expect(kubeletSettingsIn(userData)).toEqual(expected));

  it('are refused if no kubelet would start with them', () => {
    expect(() => kubeletSettingsIn('--register-with-taints=a:Never')).toThrow('no kubelet would start');
  });
});
