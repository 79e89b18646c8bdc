import type { Instance } from '../../cloud/cloud.ts';
import type { Account } from '../account.ts';
import { action, integer, irrelevantFlag, list, text } from '../action.ts';
import { launchTemplateOf } from '../launch-template.ts';
import { zoneOf } from '../zones.ts';
import { isManaged } from './group-named.ts';

export const describeInstances = action(
  {
    InstanceIds: list(text, 50),
    IncludeManagedResources: irrelevantFlag,
    MaxRecords: integer(1, 50).default(50),
    NextToken: text.optional(),
  },
  ({ InstanceIds: ids, MaxRecords, NextToken }, account) => {
    const { cloud, pager } = account;
    const instances =
      ids.length > 0
        ? [...new Set(ids)].flatMap((id) => cloud.instance(id) ?? [])
        : cloud.groups().flatMap((group) => [...group.instances.values()]);
    const { items, token } = pager.page(instances.filter(isManaged), {
      listing: 'instances',
      keyOf: ({ id }) => id,
      size: MaxRecords,
      token: NextToken,
    });
    const member = items.map((instance) => ({
      ...instanceView(instance, templateView(instance.group), account),
      AutoScalingGroupName: instance.group,
      // This action alone writes it in capitals.
      HealthStatus: healthOf(instance).toUpperCase(),
    }));
    return { AutoScalingInstances: { member }, NextToken: token };
  },
);

const healthOf = ({ unhealthy, off }: Instance) => (unhealthy || off ? 'Unhealthy' : 'Healthy');

function lifecycleStateOf({ state, hook, setAside }: Instance): string {
  if (state === 'pending') return 'Pending';
  if (state === 'running') return setAside ? 'Standby' : 'InService';
  if (!hook) return 'Terminating';
  return hook === 'waiting' ? 'Terminating:Wait' : 'Terminating:Proceed';
}

export function templateView(group: string) {
  const { id, name } = launchTemplateOf(group);
  return { LaunchTemplateId: id, LaunchTemplateName: name, Version: '1' };
}

export function instanceView(
  instance: Instance,
  LaunchTemplate: ReturnType<typeof templateView>,
  { launches }: Account,
) {
  return {
    InstanceId: instance.id,
    InstanceType: launches.of(instance).type,
    AvailabilityZone: zoneOf(instance),
    LifecycleState: lifecycleStateOf(instance),
    HealthStatus: healthOf(instance),
    LaunchTemplate,
    ProtectedFromScaleIn: instance.protected,
  };
}
