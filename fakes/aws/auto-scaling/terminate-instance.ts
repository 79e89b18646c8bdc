import { action, flag, list, text } from '../action.ts';
import { invalid, Unmodelled } from '../refusal.ts';
import { groupNamed, managedInstance, membersNamed } from './group-named.ts';

export const terminateInstance = action(
  {
    InstanceId: text.optional(),
    InstanceIds: list(text, 100),
    AutoScalingGroupName: text.optional(),
    ShouldDecrementDesiredCapacity: flag,
  },
  (input, { cloud, activities, decrementsTerminating }) => {
    const { InstanceId, InstanceIds, AutoScalingGroupName, ShouldDecrementDesiredCapacity: decrement } = input;
    if (InstanceId && InstanceIds.length > 0) invalid('Give InstanceId or InstanceIds, not both.');
    const single = InstanceId === undefined ? undefined : managedInstance(cloud, InstanceId);
    const groupName =
      AutoScalingGroupName ?? single?.group ?? invalid('Give InstanceId, or InstanceIds and AutoScalingGroupName.');
    const group = groupNamed(cloud, groupName);
    const instances = membersNamed(group, single ? [single.id] : InstanceIds);
    if (decrement && instances.some(({ setAside }) => setAside)) throw new Unmodelled('a decrement in Standby');

    const repeats = instances.filter(({ state }) => state === 'terminating').length;
    const repeatedDecrements = decrement && decrementsTerminating ? repeats : 0;
    const decrements = decrement ? instances.length - repeats + repeatedDecrements : 0;
    if (decrements > 0 && group.desired - decrements < group.min) {
      invalid(
        `Currently, desiredSize equals minSize (${group.min}). Terminating instance without replacement will violate group's min size constraint. Either set shouldDecrementDesiredCapacity flag to false or lower group's min size.`,
      );
    }
    for (const { id } of instances) cloud.terminate(id, { decrement });
    if (repeatedDecrements > 0) cloud.update(group.name, { desired: group.desired - repeatedDecrements });
    const member = instances.map(({ id }) => activities.underWay(id));
    return single ? { Activity: member[0] } : { Activities: { member } };
  },
);
