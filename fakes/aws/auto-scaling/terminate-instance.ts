import { action, flag, text } from '../action.ts';
import { invalid } from '../refusal.ts';
import { groupNamed } from './group-named.ts';

export const terminateInstance = action(
  { InstanceId: text, ShouldDecrementDesiredCapacity: flag },
  ({ InstanceId: id, ShouldDecrementDesiredCapacity }, { cloud, activities, decrementsTerminating }) => {
    const instance =
      cloud.instance(id) ?? invalid(`Instance Id not found - No managed instance found for instance ID: ${id}`);
    const { name, min, desired } = groupNamed(cloud, instance.group);
    const repeated = instance.state === 'terminating';
    const decrement = ShouldDecrementDesiredCapacity && (!repeated || decrementsTerminating);
    if (decrement && desired <= min) {
      invalid(
        `Currently, desiredSize equals minSize (${min}). Terminating instance without replacement will violate group's min size constraint. Either set shouldDecrementDesiredCapacity flag to false or lower group's min size.`,
      );
    }
    if (!repeated) cloud.terminate(id, { decrement });
    else if (decrement) cloud.update(name, { desired: desired - 1 });
    return { Activity: activities.underWay(id) };
  },
);
