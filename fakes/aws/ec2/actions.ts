import type { Action } from '../action.ts';
import { describeInstanceTypes } from './describe-instance-types.ts';
import { describeInstances } from './describe-instances.ts';
import { describeLaunchTemplateVersions } from './describe-launch-template-versions.ts';

export const EC2_ACTIONS: ReadonlyMap<string, Action> = new Map([
  ['DescribeInstances', describeInstances],
  ['DescribeInstanceTypes', describeInstanceTypes],
  ['DescribeLaunchTemplateVersions', describeLaunchTemplateVersions],
]);
