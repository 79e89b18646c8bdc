import * as exported from '@aws-sdk/client-auto-scaling';
import { expect, it } from 'vitest';
import { UNMODELLED_HEADER } from '../unmodelled.ts';
import { AUTO_SCALING_ACTIONS } from './auto-scaling/actions.ts';
import { setUpAws } from './testing/set-up-aws.ts';

// The SDK exports the schema of each action `X` as `X$`. That holds its input, whose fifth item lists the parameters.
const sdk = { ...exported };
const resolve = (schema) => (typeof schema === 'function' ? schema() : schema);
const WRITES = Object.keys(sdk)
  .flatMap((name) => /^(?!Describe|Get)(\w+)Command$/.exec(name)?.[1] ?? [])
  .map((action) => ({ action, parameters: resolve(sdk[`${action}$`][4])[4] as string[] }));

/** Each parameter that the fake accepts. The other tests show their effects. */
const ASIDE = 'InstanceIds AutoScalingGroupName';
const HOOK = 'LifecycleHookName AutoScalingGroupName LifecycleActionToken InstanceId';
const ACCEPTED = {
  AttachInstances: ASIDE,
  CompleteLifecycleAction: `${HOOK} LifecycleActionResult`,
  CreateOrUpdateTags: 'Tags',
  DeleteAutoScalingGroup: 'AutoScalingGroupName ForceDelete',
  DeleteTags: 'Tags',
  DetachInstances: `${ASIDE} ShouldDecrementDesiredCapacity`,
  EnterStandby: `${ASIDE} ShouldDecrementDesiredCapacity`,
  ExitStandby: ASIDE,
  RecordLifecycleActionHeartbeat: HOOK,
  ResumeProcesses: 'AutoScalingGroupName ScalingProcesses',
  SetDesiredCapacity: 'AutoScalingGroupName DesiredCapacity HonorCooldown',
  SetInstanceHealth: 'InstanceId HealthStatus ShouldRespectGracePeriod',
  SetInstanceProtection: `${ASIDE} ProtectedFromScaleIn`,
  SuspendProcesses: 'AutoScalingGroupName ScalingProcesses',
  TerminateInstanceInAutoScalingGroup: `${ASIDE} InstanceId ShouldDecrementDesiredCapacity`,
  UpdateAutoScalingGroup: 'AutoScalingGroupName MinSize MaxSize DesiredCapacity NewInstancesProtectedFromScaleIn',
};

it("refuses as not modelled every other write and parameter in the SDK's model of Auto Scaling", async () => {
  const { post } = setUpAws();
  const accepted = {};
  for (const { action, parameters } of WRITES) {
    for (const parameter of parameters) {
      const response = await post({ Action: action, Version: '2011-01-01', [parameter]: 'x' });
      if (!response.headers.has(UNMODELLED_HEADER)) accepted[action] = [...(accepted[action] ?? []), parameter].sort();
    }
  }
  expect(WRITES.length).toBeGreaterThan(AUTO_SCALING_ACTIONS.size);
  expect(accepted).toEqual(
    Object.fromEntries(Object.entries(ACCEPTED).map(([action, names]) => [action, names.split(' ').sort()])),
  );
});
