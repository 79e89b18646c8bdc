import type { CloudControls, Group, Instance } from '../../cloud/cloud.ts';
import { invalid } from '../refusal.ts';

export function groupNamed(cloud: CloudControls, name: string): Group {
  return cloud.group(name) ?? invalid(`AutoScalingGroup name not found - AutoScalingGroup '${name}' not found`);
}

export function groupToChange(cloud: CloudControls, name: string): Group {
  const group = groupNamed(cloud, name);
  return group.deleting ? invalid(`AutoScalingGroup ${name} is pending delete.`) : group;
}

/** Auto Scaling knows nothing more of an instance once it has been detached. */
export const isManaged = (instance: Instance) => instance.setAside !== 'detached';

export const membersOf = (group: Group) => [...group.instances.values()].filter(isManaged);

export function managedInstance(cloud: CloudControls, id: string): Instance {
  const instance = cloud.instance(id);
  if (instance && isManaged(instance)) return instance;
  return invalid(`Instance Id not found - No managed instance found for instance ID: ${id}`);
}

/** The distinct instances that a request names, all of which must be in the group. */
export function membersNamed({ name, instances }: Group, ids: string[]): Instance[] {
  if (ids.length === 0) invalid('InstanceIds must name at least one instance.');
  return [...new Set(ids)].map((id) => {
    const instance = instances.get(id);
    return instance && isManaged(instance)
      ? instance
      : invalid(`The instance ${id} is not part of Auto Scaling group ${name}.`);
  });
}
