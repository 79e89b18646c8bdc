import type { Action } from '../action.ts';
import { describeInstanceTypes } from './describe-instance-types.ts';
import { describeInstances } from './describe-instances.ts';
import { describeLaunchTemplateVersions } from './describe-launch-template-versions.ts';
import { stopInstances, terminateInstances } from './power-off.ts';
import { createTags, deleteTags } from './tags.ts';

export const EC2_ACTIONS: ReadonlyMap<string, Action> = new Map([
  ['CreateTags', createTags],
  ['DeleteTags', deleteTags],
  ['DescribeInstances', describeInstances],
  ['DescribeInstanceTypes', describeInstanceTypes],
  ['DescribeLaunchTemplateVersions', describeLaunchTemplateVersions],
  ['StopInstances', stopInstances],
  ['TerminateInstances', terminateInstances],
]);
