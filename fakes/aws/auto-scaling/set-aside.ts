import type { Instance } from '../../cloud/cloud.ts';
import { action, flag, list, text } from '../action.ts';
import { invalid, Unmodelled } from '../refusal.ts';
import { groupToChange, membersNamed } from './group-named.ts';

// An instance in Standby, or detached, keeps running with its Node and its pods. Its group no longer counts it.

type Place = NonNullable<Instance['setAside']>;

const takeOut = (where: Place, describe: string) =>
  action(
    { AutoScalingGroupName: text, InstanceIds: list(text, 20), ShouldDecrementDesiredCapacity: flag },
    ({ AutoScalingGroupName, InstanceIds, ShouldDecrementDesiredCapacity: decrement }, { cloud, activities }) => {
      const group = groupToChange(cloud, AutoScalingGroupName);
      const instances = membersNamed(group, InstanceIds);
      for (const { id, state, setAside } of instances) {
        if (setAside && where === 'detached') throw new Unmodelled('an instance in Standby');
        if (setAside || state !== 'running') invalid(`The instance ${id} is not in InService.`);
      }
      const desired = group.desired - instances.length;
      if (decrement && desired < group.min) {
        invalid(
          `AutoScalingGroup ${group.name} has min-size=${group.min}, so its desired capacity cannot be ${desired}.`,
        );
      }
      for (const { id } of instances) cloud.setAside(id, where);
      if (decrement) cloud.update(group.name, { desired });
      return { Activities: { member: instances.map((one) => activities.note(one, describe)) } };
    },
  );

export const detachInstances = takeOut('detached', 'Detaching EC2 instance');
export const enterStandby = takeOut('standby', 'Moving EC2 instance to Standby');

const putBack = (from: Place, describe: string) =>
  action({ AutoScalingGroupName: text, InstanceIds: list(text, 20) }, (input, { cloud, activities }) => {
    const group = groupToChange(cloud, input.AutoScalingGroupName);
    if (input.InstanceIds.length === 0) invalid('InstanceIds must name at least one instance.');
    if (group.suspended.includes('Launch')) throw new Unmodelled('Launch suspended');
    const instances = [...new Set(input.InstanceIds)].map((id) => {
      const instance = cloud.instance(id);
      if (instance?.setAside !== from || instance.state !== 'running') invalid(`The instance ${id} is not ${from}.`);
      if (instance.group !== group.name) throw new Unmodelled('an instance of another group');
      return instance;
    });
    const desired = group.desired + instances.length;
    if (desired > group.max) {
      invalid(
        `AutoScalingGroup ${group.name} has max-size=${group.max}, so its desired capacity cannot be ${desired}.`,
      );
    }
    cloud.update(group.name, { desired });
    for (const { id } of instances) cloud.setAside(id, undefined);
    const member = instances.map((one) => activities.note(one, describe));
    return from === 'standby' ? { Activities: { member } } : undefined;
  });

export const attachInstances = putBack('detached', 'Attaching an existing EC2 instance');
export const exitStandby = putBack('standby', 'Moving EC2 instance out of Standby');
