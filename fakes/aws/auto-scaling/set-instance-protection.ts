import { action, flag, list, text } from '../action.ts';
import { invalid } from '../refusal.ts';
import { groupNamed } from './group-named.ts';

export const setInstanceProtection = action(
  { AutoScalingGroupName: text, InstanceIds: list(text, 50), ProtectedFromScaleIn: flag },
  ({ AutoScalingGroupName, InstanceIds: ids, ProtectedFromScaleIn }, { cloud }) => {
    const { name, instances } = groupNamed(cloud, AutoScalingGroupName);
    if (ids.length === 0) invalid('InstanceIds must name at least one instance.');
    for (const id of ids) {
      const instance = instances.get(id) ?? invalid(`The instance ${id} is not part of Auto Scaling group ${name}.`);
      if (instance.state !== 'running') {
        invalid(`The instance ${id} is not in InService or EnteringStandby or Standby.`);
      }
    }
    for (const id of ids) cloud.protect(id, ProtectedFromScaleIn);
    return {};
  },
);
