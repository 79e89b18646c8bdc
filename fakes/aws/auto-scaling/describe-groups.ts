import type { Group } from '../../cloud/cloud.ts';
import type { Account } from '../account.ts';
import { action, flag, integer, irrelevantFlag, list, text } from '../action.ts';
import { ACCOUNT_ID, REGION } from '../defaults.ts';
import { invalid } from '../refusal.ts';
import { timestamp } from '../timestamp.ts';
import { zonesOf } from '../zones.ts';
import { instanceView, templateView } from './describe-instances.ts';
import { membersOf } from './group-named.ts';
import { type Filter, filters, type Tag, tagsOn } from './tags.ts';

export const describeGroups = action(
  {
    AutoScalingGroupNames: list(text, 100),
    Filters: filters,
    IncludeInstances: flag.default(true),
    IncludeManagedResources: irrelevantFlag,
    MaxRecords: integer(1, 100).default(50),
    NextToken: text.optional(),
  },
  ({ AutoScalingGroupNames: names, Filters, IncludeInstances, MaxRecords, NextToken }, account) => {
    const maxNames = Math.max(50, MaxRecords);
    if (names.length > maxNames) invalid(`The number of group names that may be passed in is limited to ${maxNames}`);
    const tests = Filters.map(testOf);
    const groups = account.cloud
      .groups()
      .filter(({ name }) => names.length === 0 || names.includes(name))
      .filter((group) => tests.every((test) => tagsOn(group, account).some(test)));
    const { items, token } = account.pager.page(groups, {
      listing: 'groups',
      keyOf: ({ name }) => name,
      size: MaxRecords,
      token: NextToken,
    });
    const member = items.map((group) => groupView(group, account, IncludeInstances));
    return { AutoScalingGroups: { member }, NextToken: token };
  },
);

function testOf({ Name, Values }: Filter): (tag: Tag) => boolean {
  const accepts = (value: string) => Values.length === 0 || Values.includes(value);
  if (Name === 'tag-key') return ({ Key }) => accepts(Key);
  if (Name === 'tag-value') return ({ Value }) => accepts(Value);
  if (Name.startsWith('tag:')) return ({ Key, Value }) => Name === `tag:${Key}` && accepts(Value);
  return invalid(`Filter type ${Name} is not correct. Allowed Filter types are: tag-key tag-value tag:<key>`);
}

function groupView(group: Group, account: Account, withInstances: boolean) {
  const template = templateView(group.name);
  const instances = withInstances ? membersOf(group) : [];
  return {
    AutoScalingGroupName: group.name,
    AutoScalingGroupARN: `arn:aws:autoscaling:${REGION}:${ACCOUNT_ID}:autoScalingGroup:00000000-0000-4000-8000-000000000000:autoScalingGroupName/${group.name}`,
    LaunchTemplate: template,
    MinSize: group.min,
    MaxSize: group.max,
    DesiredCapacity: group.desired,
    DefaultCooldown: 0,
    AvailabilityZones: { member: zonesOf(group) },
    HealthCheckType: 'EC2',
    HealthCheckGracePeriod: 0,
    Instances: { member: instances.map((instance) => instanceView(instance, template, account)) },
    CreatedTime: timestamp(group.createdAt),
    SuspendedProcesses: {
      member: group.suspended.map((ProcessName) => ({ ProcessName, SuspensionReason: 'User suspended' })),
    },
    Status: group.deleting ? 'Delete in progress' : undefined,
    Tags: { member: tagsOn(group, account) },
    TerminationPolicies: { member: ['Default'] },
    NewInstancesProtectedFromScaleIn: group.protectNew,
  };
}
