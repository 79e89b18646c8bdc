import type { Instance } from '../../cloud/cloud.ts';
import { action, integer, irrelevantFlag, list, text } from '../action.ts';
import { INSTANCE_TYPE, ZONE } from '../defaults.ts';
import { launchTemplateOf } from '../launch-template.ts';

const LIFECYCLE_STATES = { pending: 'Pending', running: 'InService', terminating: 'Terminating' };

export const describeInstances = action(
  {
    InstanceIds: list(text, 50),
    IncludeManagedResources: irrelevantFlag,
    MaxRecords: integer(1, 50).default(50),
    NextToken: text.optional(),
  },
  ({ InstanceIds: ids, MaxRecords, NextToken }, { cloud, pager }) => {
    const instances =
      ids.length > 0
        ? [...new Set(ids)].flatMap((id) => cloud.instance(id) ?? [])
        : cloud.groups().flatMap((group) => [...group.instances.values()]);
    const { items, token } = pager.page(instances, {
      listing: 'instances',
      keyOf: ({ id }) => id,
      size: MaxRecords,
      token: NextToken,
    });
    const member = items.map((instance) => ({
      ...instanceView(instance, templateView(instance.group)),
      AutoScalingGroupName: instance.group,
      // This action alone writes it in capitals.
      HealthStatus: 'HEALTHY',
    }));
    return { AutoScalingInstances: { member }, NextToken: token };
  },
);

export function templateView(group: string) {
  const { id, name } = launchTemplateOf(group);
  return { LaunchTemplateId: id, LaunchTemplateName: name, Version: '1' };
}

export function instanceView(instance: Instance, LaunchTemplate: ReturnType<typeof templateView>) {
  return {
    InstanceId: instance.id,
    InstanceType: INSTANCE_TYPE,
    AvailabilityZone: ZONE,
    LifecycleState: LIFECYCLE_STATES[instance.state],
    HealthStatus: 'Healthy',
    LaunchTemplate,
    ProtectedFromScaleIn: instance.protected,
  };
}
