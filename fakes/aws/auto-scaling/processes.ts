import { z } from 'zod';
import { action, list, text } from '../action.ts';
import { groupToChange } from './group-named.ts';

/** The last four control things that no group here has, so suspending them changes only what is described. */
const PROCESSES = [
  'Launch',
  'Terminate',
  'AZRebalance',
  'HealthCheck',
  'ReplaceUnhealthy',
  'AddToLoadBalancer',
  'AlarmNotification',
  'InstanceRefresh',
  'ScheduledActions',
] as const;

const setSuspended = (suspend: boolean) =>
  action({ AutoScalingGroupName: text, ScalingProcesses: list(z.enum(PROCESSES)) }, (input, { cloud }) => {
    const { name, suspended } = groupToChange(cloud, input.AutoScalingGroupName);
    const named = input.ScalingProcesses.length > 0 ? input.ScalingProcesses : [...PROCESSES];
    const others = suspended.filter((one) => !named.some((process) => process === one));
    cloud.update(name, { suspended: suspend ? [...new Set([...suspended, ...named])] : others });
  });

export const suspendProcesses = setSuspended(true);
export const resumeProcesses = setSuspended(false);
