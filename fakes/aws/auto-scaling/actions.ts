import type { Action } from '../action.ts';
import { deleteGroup } from './delete-group.ts';
import { describeActivities } from './describe-activities.ts';
import { describeGroups } from './describe-groups.ts';
import { describeInstances } from './describe-instances.ts';
import { describeLaunchConfigurations } from './describe-launch-configurations.ts';
import { describeTags } from './describe-tags.ts';
import { completeLifecycleAction, describeLifecycleHooks, recordHeartbeat } from './lifecycle-hooks.ts';
import { resumeProcesses, suspendProcesses } from './processes.ts';
import { setDesiredCapacity, updateGroup } from './resize-group.ts';
import { attachInstances, detachInstances, enterStandby, exitStandby } from './set-aside.ts';
import { setInstanceHealth } from './set-instance-health.ts';
import { setInstanceProtection } from './set-instance-protection.ts';
import { createOrUpdateTags, deleteTags } from './tags.ts';
import { terminateInstance } from './terminate-instance.ts';

export const AUTO_SCALING_ACTIONS: ReadonlyMap<string, Action> = new Map([
  ['AttachInstances', attachInstances],
  ['CompleteLifecycleAction', completeLifecycleAction],
  ['CreateOrUpdateTags', createOrUpdateTags],
  ['DeleteAutoScalingGroup', deleteGroup],
  ['DeleteTags', deleteTags],
  ['DescribeAutoScalingGroups', describeGroups],
  ['DescribeAutoScalingInstances', describeInstances],
  ['DescribeLaunchConfigurations', describeLaunchConfigurations],
  ['DescribeLifecycleHooks', describeLifecycleHooks],
  ['DescribeScalingActivities', describeActivities],
  ['DescribeTags', describeTags],
  ['DetachInstances', detachInstances],
  ['EnterStandby', enterStandby],
  ['ExitStandby', exitStandby],
  ['RecordLifecycleActionHeartbeat', recordHeartbeat],
  ['ResumeProcesses', resumeProcesses],
  ['SetDesiredCapacity', setDesiredCapacity],
  ['SetInstanceHealth', setInstanceHealth],
  ['SetInstanceProtection', setInstanceProtection],
  ['SuspendProcesses', suspendProcesses],
  ['TerminateInstanceInAutoScalingGroup', terminateInstance],
  ['UpdateAutoScalingGroup', updateGroup],
]);
