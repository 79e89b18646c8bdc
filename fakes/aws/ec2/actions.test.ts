import { expect, it } from 'vitest';
import { setUpAws } from '../testing/set-up-aws.ts';

const instancesIn = (reply) => (reply.reservationSet.item ?? []).flatMap((one) => one.instancesSet.item);

it('leads from a group to its instance type and size', async () => {
  const { sdk, ec2 } = setUpAws();
  const [{ LaunchTemplate }] = (await sdk.describeAutoScalingGroups({})).AutoScalingGroups;
  const { LaunchTemplateId, LaunchTemplateName, Version } = LaunchTemplate;
  for (const input of [
    { LaunchTemplateName, 'LaunchTemplateVersion.1': Version },
    { LaunchTemplateId, 'LaunchTemplateVersion.1': '$Latest' },
  ]) {
    const reply = await ec2('DescribeLaunchTemplateVersions', input);
    expect(reply.launchTemplateVersionSet.item).toMatchObject([{ launchTemplateData: { instanceType: 'm5.xlarge' } }]);
  }
  expect((await ec2('DescribeInstanceTypes', { 'InstanceType.1': 'm5.xlarge' })).instanceTypeSet.item).toMatchObject([
    { instanceType: 'm5.xlarge', vCpuInfo: { defaultVCpus: 4 }, memoryInfo: { sizeInMiB: 16384 } },
  ]);
});

it.each([
  ['instance-state-name', 'running', ['b', 'c']],
  ['instance-state-name', 'shutting-down', ['a']],
  ['instance-id', 'i-0', []],
  ['tag:aws:autoscaling:groupName', 'workers', ['a', 'b', 'c']],
  ['tag:team', 'red', []],
  ['tag-key', 'team', ['a', 'b', 'c']],
])('finds instances whose %s is %s', async (name, value, expected) => {
  const { ec2, cloud, ids } = setUpAws({ traits: { tags: { team: 'blue' } } });
  cloud.terminate(ids.a, { decrement: true });
  const reply = await ec2('DescribeInstances', { 'Filter.1.Name': name, 'Filter.1.Value.1': value });
  const names = instancesIn(reply).map(({ instanceId }) => cloud.instance(instanceId).name);
  expect(names.toSorted()).toEqual(expected);
});

it('pages instances', async () => {
  const { ec2, aws } = setUpAws();
  aws.limitPages(2);
  const first = await ec2('DescribeInstances');
  const second = await ec2('DescribeInstances', { NextToken: first.nextToken });
  expect([instancesIn(first).length, instancesIn(second).length, second.nextToken]).toEqual([2, 1, undefined]);
});

it.each([
  ['DescribeInstances', { 'InstanceId.1': 'i-0' }, 'InvalidInstanceID.NotFound'],
  ['DescribeInstances', { 'InstanceId.1': 'i-0', MaxResults: 5 }, 'InvalidParameterCombination'],
  ['DescribeInstances', { NextToken: 'x' }, 'InvalidPaginationToken'],
  ['DescribeInstances', { 'Filter.1.Value.1': 'x' }, 'MissingParameter'],
  ['DescribeInstanceTypes', { MaxResults: 4 }, 'InvalidParameterValue'],
  ['DescribeLaunchTemplateVersions', { LaunchTemplateName: 'none' }, 'InvalidLaunchTemplateName.NotFoundException'],
  [
    'DescribeLaunchTemplateVersions',
    { LaunchTemplateName: 'workers-template', 'LaunchTemplateVersion.1': 2 },
    'InvalidLaunchTemplateId.VersionNotFound',
  ],
])('refuses %s with %j', async (action, input, Code) => {
  expect(await setUpAws().ec2(action, input)).toMatchObject({ Code });
});
