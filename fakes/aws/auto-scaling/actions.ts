import type { Action } from '../action.ts';
import { describeActivities } from './describe-activities.ts';
import { describeGroups } from './describe-groups.ts';
import { describeInstances } from './describe-instances.ts';
import { describeLaunchConfigurations } from './describe-launch-configurations.ts';
import { describeTags } from './describe-tags.ts';
import { setDesiredCapacity, updateGroup } from './resize-group.ts';
import { setInstanceProtection } from './set-instance-protection.ts';
import { terminateInstance } from './terminate-instance.ts';

export const AUTO_SCALING_ACTIONS: ReadonlyMap<string, Action> = new Map([
  ['DescribeAutoScalingGroups', describeGroups],
  ['DescribeAutoScalingInstances', describeInstances],
  ['DescribeLaunchConfigurations', describeLaunchConfigurations],
  ['DescribeScalingActivities', describeActivities],
  ['DescribeTags', describeTags],
  ['SetDesiredCapacity', setDesiredCapacity],
  ['SetInstanceProtection', setInstanceProtection],
  ['TerminateInstanceInAutoScalingGroup', terminateInstance],
  ['UpdateAutoScalingGroup', updateGroup],
]);
