import type { Action } from '../action.ts';
import { createFleet } from './create-fleet.ts';
import { describeInstanceTypes } from './describe-instance-types.ts';
import { describeInstanceStatus, describeInstances } from './describe-instances.ts';
import { describeLaunchTemplateVersions } from './describe-launch-template-versions.ts';
import {
  describeImages,
  describeOfferings,
  describeSecurityGroups,
  describeSpotPrices,
  describeSubnets,
} from './describe-region.ts';
import { createLaunchTemplate, deleteLaunchTemplate, describeLaunchTemplates } from './launch-templates.ts';
import { stopInstances, terminateInstances } from './power-off.ts';
import { runInstances } from './run-instances.ts';
import { createTags, deleteTags } from './tags.ts';

export const EC2_ACTIONS: ReadonlyMap<string, Action> = new Map([
  ['CreateFleet', createFleet],
  ['CreateLaunchTemplate', createLaunchTemplate],
  ['CreateTags', createTags],
  ['DeleteLaunchTemplate', deleteLaunchTemplate],
  ['DeleteTags', deleteTags],
  ['DescribeImages', describeImages],
  ['DescribeInstances', describeInstances],
  ['DescribeInstanceStatus', describeInstanceStatus],
  ['DescribeInstanceTypeOfferings', describeOfferings],
  ['DescribeInstanceTypes', describeInstanceTypes],
  ['DescribeLaunchTemplates', describeLaunchTemplates],
  ['DescribeLaunchTemplateVersions', describeLaunchTemplateVersions],
  ['DescribeSecurityGroups', describeSecurityGroups],
  ['DescribeSpotPriceHistory', describeSpotPrices],
  ['DescribeSubnets', describeSubnets],
  ['RunInstances', runInstances],
  ['StopInstances', stopInstances],
  ['TerminateInstances', terminateInstances],
]);
