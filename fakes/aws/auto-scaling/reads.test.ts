import { paginateDescribeAutoScalingGroups } from '@aws-sdk/client-auto-scaling';
import { describe, expect, it } from 'vitest';
import { setUpAws } from '../testing/set-up-aws.ts';

const EMPTY = { min: 0, max: 0, desired: 0, protectNew: false };
const traits = { tags: { team: '<a&b>', enabled: 'true' } };
const namesIn = (reply) => reply.AutoScalingGroups.map((group) => group.AutoScalingGroupName);
const many = (length) => Array.from({ length }, (_, index) => `g${String(index).padStart(3, '0')}`);

describe('DescribeAutoScalingGroups', () => {
  it('gives what an autoscaler reads', async () => {
    const { sdk, cloud, clock, ids } = setUpAws({ traits });
    cloud.protect(ids.b, true);
    cloud.terminate(ids.c, { decrement: true });
    const common = { AvailabilityZone: 'us-east-1a', HealthStatus: 'Healthy', InstanceType: 'm5.xlarge' };
    expect((await sdk.describeAutoScalingGroups({})).AutoScalingGroups).toMatchObject([
      {
        AutoScalingGroupName: 'workers',
        MinSize: 1,
        MaxSize: 10,
        DesiredCapacity: 2,
        AvailabilityZones: ['us-east-1a'],
        CreatedTime: new Date(clock.now()),
        LaunchTemplate: { LaunchTemplateName: 'workers-template', Version: '1' },
        SuspendedProcesses: [],
        Tags: [
          { Key: 'team', Value: '<a&b>' },
          { Key: 'enabled', Value: 'true' },
        ],
        Instances: [
          { ...common, InstanceId: ids.a, LifecycleState: 'InService', ProtectedFromScaleIn: false },
          { ...common, InstanceId: ids.b, LifecycleState: 'InService', ProtectedFromScaleIn: true },
          { ...common, InstanceId: ids.c, LifecycleState: 'Terminating' },
        ],
      },
    ]);
  });

  it.each([
    [{ AutoScalingGroupNames: [] }, ['spare', 'workers']],
    [{ AutoScalingGroupNames: ['workers', 'nobody'], IncludeManagedResources: true }, ['workers']],
    [{ Filters: [{ Name: 'tag-key', Values: ['enabled'] }] }, ['workers']],
    [{ Filters: [{ Name: 'tag-value', Values: ['c'] }] }, ['spare']],
    [{ Filters: [{ Name: 'tag:team', Values: ['c', '<a&b>'] }] }, ['spare', 'workers']],
    [{ Filters: ['team', 'enabled'].map((key) => ({ Name: `tag:${key}`, Values: ['c', 'true'] })) }, []],
  ])('selects by %j', async (input, names) => {
    const { sdk, cloud } = setUpAws({ traits });
    cloud.addGroup('spare', { ...EMPTY, tags: { team: 'c' } });
    expect(namesIn(await sdk.describeAutoScalingGroups(input))).toEqual(names);
  });

  it('lists all 5,000 instances of a group, or none if asked', async () => {
    const { post, sdk, cloud } = setUpAws();
    for (let count = 3; count < 5000; count++) cloud.launch('workers');
    const response = await post('Action=DescribeAutoScalingGroups&Version=2011-01-01');
    expect((await response.text()).match(/<InstanceId>/g)).toHaveLength(5000);
    expect((await sdk.describeAutoScalingGroups({ IncludeInstances: false })).AutoScalingGroups[0].Instances).toEqual(
      [],
    );
  });

  it.each([
    ['too many names', { AutoScalingGroupNames: many(51) }, 'ValidationError'],
    ['too long a page', { MaxRecords: 101 }, 'ValidationError'],
    ['an unknown filter', { Filters: [{ Name: 'colour', Values: ['red'] }] }, 'ValidationError'],
    ['a made-up token', { NextToken: 'x' }, 'InvalidNextToken'],
  ])('refuses %s', async (_, input, name) => {
    await expect(setUpAws().sdk.describeAutoScalingGroups(input)).rejects.toMatchObject({ name });
  });
});

describe('paging', () => {
  it.each([
    [2, {}, ['instances']],
    [3, {}, []],
    [2, { MaxRecords: 2 }, []],
  ])('a limit of %i on three instances, asked for with %j, reports a cut of %j', async (size, input, expected) => {
    const { sdk, aws } = setUpAws();
    const cut = [];
    aws.limitPages(size, (listing) => cut.push(listing));
    await sdk.describeAutoScalingGroups({});
    await sdk.describeAutoScalingInstances(input);
    expect(cut).toEqual(expected);
  });

  async function pageSizes(client, input = {}) {
    const sizes = [];
    for await (const page of paginateDescribeAutoScalingGroups({ client }, input)) sizes.push(namesIn(page).length);
    return sizes;
  }

  it('follows MaxRecords, which also allows more names', async () => {
    const { sdk, cloud } = setUpAws();
    for (const name of many(100)) cloud.addGroup(name, EMPTY);
    expect(await pageSizes(sdk)).toEqual([50, 50, 1]);
    expect(await pageSizes(sdk, { AutoScalingGroupNames: many(100), MaxRecords: 100 })).toEqual([100]);
  });

  it('keeps to the tightest limit still in force', async () => {
    const { sdk, cloud, aws } = setUpAws();
    for (const name of many(2)) cloud.addGroup(name, EMPTY);
    const [undoOne, undoTwo] = [aws.limitPages(1), aws.limitPages(2)];
    expect(await pageSizes(sdk)).toEqual([1, 1, 1]);
    undoOne();
    expect(await pageSizes(sdk)).toEqual([2, 1]);
    undoTwo();
    expect(await pageSizes(sdk)).toEqual([3]);
    expect(() => aws.limitPages(0)).toThrow('at least one item');
  });

  it('skips nothing when an item goes between pages, and ties a token to its listing', async () => {
    const { sdk, cloud, ids } = setUpAws();
    const { AutoScalingInstances, NextToken } = await sdk.describeAutoScalingInstances({ MaxRecords: 1 });
    cloud.vanish(AutoScalingInstances[0].InstanceId);
    const rest = await sdk.describeAutoScalingInstances({ NextToken });
    const seen = [...AutoScalingInstances, ...rest.AutoScalingInstances].map((one) => one.InstanceId);
    expect(seen.toSorted()).toEqual(Object.values(ids).toSorted());
    await expect(sdk.describeTags({ NextToken })).rejects.toMatchObject({ name: 'InvalidNextToken' });
  });
});

it('DescribeAutoScalingInstances ignores unknown and repeated ids', async () => {
  const { sdk, ids } = setUpAws();
  const reply = await sdk.describeAutoScalingInstances({ InstanceIds: [ids.a, 'i-0', ids.a] });
  expect(reply.AutoScalingInstances).toMatchObject([
    { InstanceId: ids.a, AutoScalingGroupName: 'workers', HealthStatus: 'HEALTHY' },
  ]);
});

it('DescribeTags applies every filter', async () => {
  const { sdk, cloud } = setUpAws({ traits });
  cloud.addGroup('spare', { ...EMPTY, tags: { team: 'c' } });
  const Filters = [
    { Name: 'auto-scaling-group', Values: ['workers'] },
    { Name: 'key', Values: ['team'] },
  ];
  expect((await sdk.describeTags({ Filters })).Tags).toMatchObject([{ ResourceId: 'workers', Value: '<a&b>' }]);
  await expect(sdk.describeTags({ Filters: [{ Name: 'tag-key' }] })).rejects.toThrow('is not correct');
});

it('DescribeLaunchConfigurations finds none', async () => {
  const reply = await setUpAws().sdk.describeLaunchConfigurations({ LaunchConfigurationNames: ['x'], MaxRecords: 50 });
  expect(reply.LaunchConfigurations).toEqual([]);
});
