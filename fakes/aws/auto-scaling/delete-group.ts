import { action, flag, text } from '../action.ts';
import { Refusal } from '../refusal.ts';
import { groupNamed, membersOf } from './group-named.ts';

export const deleteGroup = action(
  { AutoScalingGroupName: text, ForceDelete: flag.default(false) },
  ({ AutoScalingGroupName, ForceDelete }, { cloud }) => {
    const group = groupNamed(cloud, AutoScalingGroupName);
    const members = membersOf(group);
    if (!ForceDelete && members.length > 0) {
      const stable = members.every(({ state }) => state === 'running');
      throw stable
        ? new Refusal('ResourceInUse', 'You cannot delete an AutoScalingGroup while there are instances in the group.')
        : new Refusal('ScalingActivityInProgress', 'You cannot delete an AutoScalingGroup while it is scaling.');
    }
    if (!group.deleting) cloud.removeGroup(group.name);
  },
);
