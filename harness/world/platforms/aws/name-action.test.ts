import { expect, test } from 'vitest';
import { setUpCloud } from '../../../../fakes/cloud/testing/set-up-cloud.ts';
import { inFleetTerms } from '../cloud-platform.ts';
import { nameAction } from './name-action.ts';

const { cloud, ids } = setUpCloud();
const named = (form) => inFleetTerms(nameAction(cloud, form), cloud);
const GROUP = 'AutoScalingGroupName=workers';
const MEMBER = `${GROUP}&InstanceIds.member.1=${ids.a}`;
const DECREMENT = 'ShouldDecrementDesiredCapacity=true';
const EC2 = `Version=2016-11-15&InstanceId.1=${ids.a}`;

test.each([
  ['UpdateAutoScalingGroup', `${GROUP}&MinSize=5`, 'pool.raise'],
  ['UpdateAutoScalingGroup', `${GROUP}&MinSize=0&MaxSize=0`, 'pool.lower'],
  ['UpdateAutoScalingGroup', `${GROUP}&MinSize=0&MaxSize=4`, ''],
  ['UpdateAutoScalingGroup', `${GROUP}&MaxSize=20&DesiredCapacity=12`, 'pool.raise'],
  ['DeleteAutoScalingGroup', `${GROUP}&ForceDelete=true`, 'pool.lower machine.delete machine.mark'],
  ['DetachInstances', `${MEMBER}&${DECREMENT}`, 'machine.mark pool.lower'],
  ['EnterStandby', MEMBER, 'machine.mark'],
  ['ExitStandby', MEMBER, 'machine.unmark pool.raise'],
  ['SetInstanceHealth', `InstanceId=${ids.a}&HealthStatus=Unhealthy`, 'machine.delete machine.mark'],
  ['SetInstanceHealth', `InstanceId=${ids.a}&HealthStatus=Healthy`, ''],
  ['TerminateInstances', EC2, 'machine.delete machine.mark'],
  ['StopInstances', EC2, 'machine.delete machine.mark'],
  ['TerminateInstances', `${EC2}&DryRun=true`, ''],
  ['DeleteTags', 'Tags.member.1.ResourceId=workers', ''],
])('%s with %s', (action, form, expected) => {
  const { names, pool } = named(`Action=${action}&${form}`);
  expect([names.filter((name) => !name.endsWith('write')).join(' '), names.at(-1), pool]).toEqual([
    expected,
    'write',
    'workers',
  ]);
});

test('a request for several instances names them all', () => {
  expect(named(`Action=TerminateInstances&${EC2}&InstanceId.2=${ids.c}`)).toMatchObject({
    machine: 'a',
    machines: ['a', 'c'],
  });
});

test('a read of one group names that group', () => {
  const form = 'Action=DescribeAutoScalingGroups&AutoScalingGroupNames.member.1=workers';
  expect([named(form).pool, named(`${form}&AutoScalingGroupNames.member.2=spare`).pool]).toEqual([
    'workers',
    undefined,
  ]);
});
