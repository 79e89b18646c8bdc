import { action, flag, integer, irrelevantFlag, text } from '../action.ts';
import { invalid } from '../refusal.ts';
import { groupToChange } from './group-named.ts';

export const setDesiredCapacity = action(
  { AutoScalingGroupName: text, DesiredCapacity: integer(0), HonorCooldown: irrelevantFlag },
  ({ AutoScalingGroupName, DesiredCapacity: desired }, { cloud }) => {
    const { name, min, max } = groupToChange(cloud, AutoScalingGroupName);
    const subject = `New SetDesiredCapacity value ${desired}`;
    if (desired > max) invalid(`${subject} is above max value ${max} for the AutoScalingGroup.`);
    if (desired < min) invalid(`${subject} is below min value ${min} for the AutoScalingGroup.`);
    cloud.update(name, { desired });
  },
);

export const updateGroup = action(
  {
    AutoScalingGroupName: text,
    MinSize: integer(0).optional(),
    MaxSize: integer(0).optional(),
    DesiredCapacity: integer(0).optional(),
    NewInstancesProtectedFromScaleIn: flag.optional(),
  },
  (input, { cloud }) => {
    const group = groupToChange(cloud, input.AutoScalingGroupName);
    const { MinSize: min = group.min, MaxSize: max = group.max } = input;
    if (max < min) invalid(`Max bound, ${max}, must be greater than or equal to min bound, ${min}`);
    // A new bound moves the desired capacity into range, unless the request sets that too.
    const desired = input.DesiredCapacity ?? Math.min(Math.max(group.desired, min), max);
    if (desired < min || desired > max) {
      invalid(`Desired capacity:${desired} must be between the specified min size:${min} and max size:${max}`);
    }
    const protectNew = input.NewInstancesProtectedFromScaleIn ?? group.protectNew;
    cloud.update(group.name, { min, max, desired, protectNew });
  },
);
