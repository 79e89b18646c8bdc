import type { Group } from '../../cloud/cloud.ts';
import { action, flag, integer, irrelevantFlag, list, text } from '../action.ts';
import { ACCOUNT_ID, REGION, ZONE } from '../defaults.ts';
import { invalid } from '../refusal.ts';
import { timestamp } from '../timestamp.ts';
import { instanceView, templateView } from './describe-instances.ts';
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
      .filter(({ name }) => tests.every((test) => tagsOn(name, account).some(test)));
    const { items, token } = account.pager.page(groups, {
      listing: 'groups',
      keyOf: ({ name }) => name,
      size: MaxRecords,
      token: NextToken,
    });
    const member = items.map((group) => groupView(group, tagsOn(group.name, account), IncludeInstances));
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

function groupView(group: Group, tags: Tag[], withInstances: boolean) {
  const template = templateView(group.name);
  const instances = withInstances ? [...group.instances.values()] : [];
  return {
    AutoScalingGroupName: group.name,
    AutoScalingGroupARN: `arn:aws:autoscaling:${REGION}:${ACCOUNT_ID}:autoScalingGroup:00000000-0000-4000-8000-000000000000:autoScalingGroupName/${group.name}`,
    LaunchTemplate: template,
    MinSize: group.min,
    MaxSize: group.max,
    DesiredCapacity: group.desired,
    DefaultCooldown: 0,
    AvailabilityZones: { member: [ZONE] },
    HealthCheckType: 'EC2',
    HealthCheckGracePeriod: 0,
    Instances: { member: instances.map((instance) => instanceView(instance, template)) },
    CreatedTime: timestamp(group.createdAt),
    SuspendedProcesses: {},
    Tags: { member: tags },
    TerminationPolicies: { member: ['Default'] },
    NewInstancesProtectedFromScaleIn: group.protectNew,
  };
}
