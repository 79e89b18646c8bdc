import { z } from 'zod';
import type { CloudControls } from '../../cloud/cloud.ts';
import { longestHookMs } from '../../cloud/lifecycle.ts';
import { action, list, text } from '../action.ts';
import { invalid } from '../refusal.ts';
import { groupNamed } from './group-named.ts';

/** A group has at most one hook, for terminations. */
const HOOK_NAME = 'termination';

export const describeLifecycleHooks = action(
  { AutoScalingGroupName: text, LifecycleHookNames: list(text, 50) },
  ({ AutoScalingGroupName, LifecycleHookNames: names }, { cloud }) => {
    const { hookTimeoutMs } = groupNamed(cloud, AutoScalingGroupName);
    if (hookTimeoutMs === undefined || (names.length > 0 && !names.includes(HOOK_NAME))) return { LifecycleHooks: {} };
    const hook = {
      LifecycleHookName: HOOK_NAME,
      AutoScalingGroupName,
      LifecycleTransition: 'autoscaling:EC2_INSTANCE_TERMINATING',
      HeartbeatTimeout: Math.ceil(hookTimeoutMs / 1000),
      GlobalTimeout: Math.ceil(longestHookMs(hookTimeoutMs) / 1000),
      DefaultResult: 'CONTINUE',
    };
    return { LifecycleHooks: { member: [hook] } };
  },
);

const target = z.object({
  AutoScalingGroupName: text,
  LifecycleHookName: text,
  InstanceId: text.optional(),
  LifecycleActionToken: text.optional(),
});

function waitingInstance(input: z.output<typeof target>, cloud: CloudControls): string {
  const { AutoScalingGroupName, LifecycleHookName, InstanceId: id, LifecycleActionToken: token } = input;
  const { instances } = groupNamed(cloud, AutoScalingGroupName);
  // Tokens are given out only in notifications, and the fake sends none.
  if (token) invalid(`No active Lifecycle Action found with token ${token}`);
  if (!id) invalid('Give InstanceId or LifecycleActionToken.');
  if (LifecycleHookName === HOOK_NAME && instances.get(id)?.hook === 'waiting') return id;
  return invalid(`No active Lifecycle Action found with instance ID ${id}`);
}

/** Both results let a termination go on. They differ only in whether further hooks would run. */
export const completeLifecycleAction = action(
  { ...target.shape, LifecycleActionResult: z.enum(['CONTINUE', 'ABANDON']) },
  (input, { cloud }) => {
    cloud.release(waitingInstance(input, cloud));
    return {};
  },
);

export const recordHeartbeat = action(target.shape, (input, { cloud }) => {
  cloud.heartbeat(waitingInstance(input, cloud));
  return {};
});
