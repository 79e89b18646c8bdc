import { action, flag, list, text } from '../action.ts';
import { invalid } from '../refusal.ts';
import { groupToChange, membersNamed } from './group-named.ts';

export const setInstanceProtection = action(
  { AutoScalingGroupName: text, InstanceIds: list(text, 50), ProtectedFromScaleIn: flag },
  ({ AutoScalingGroupName, InstanceIds, ProtectedFromScaleIn }, { cloud }) => {
    const instances = membersNamed(groupToChange(cloud, AutoScalingGroupName), InstanceIds);
    for (const { id, state } of instances) {
      if (state !== 'running') invalid(`The instance ${id} is not in InService or EnteringStandby or Standby.`);
    }
    for (const { id } of instances) cloud.protect(id, ProtectedFromScaleIn);
    return {};
  },
);
