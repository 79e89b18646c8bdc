import { decodeQuery, type QueryFields } from '../../../../fakes/aws/decode-query.ts';
import { EC2 } from '../../../../fakes/aws/protocol.ts';
import type { CloudControls, Group } from '../../../../fakes/cloud/cloud.ts';
import type { BuiltInNaming } from '../built-in-cloud.ts';

type Names = BuiltInNaming['names'];

const listIn = (value: unknown) => [value].flat().filter((one) => typeof one === 'string');
const resizing = (change: number): Names => [change > 0 ? 'pool.raise' : change < 0 ? 'pool.lower' : 'pool.write'];

/** Names a request to Auto Scaling or EC2 by what it asks for, whether or not the API will accept it. */
export function nameAction(cloud: CloudControls, form: string): BuiltInNaming {
  const { action, version, parameters } = decodeQuery(form);
  const { InstanceId, InstanceIds, ResourceId, AutoScalingGroupName, AutoScalingGroupNames, Tags } = parameters;
  const isRead = /^(Describe|Get|List|Search)/.test(action);
  const instances = [InstanceId, InstanceIds, ResourceId].flatMap(listIn).flatMap((id) => cloud.instance(id) ?? []);
  const tagged = Array.isArray(Tags) ? Tags.map((tag) => (tag as QueryFields).ResourceId) : [];
  const groups = new Set([
    ...[AutoScalingGroupName, AutoScalingGroupNames, tagged].flatMap(listIn),
    ...instances.map(({ group }) => group),
  ]);
  const group = isRead && groups.size > 1 ? undefined : cloud.group([...groups][0] ?? '');
  const names = isRead
    ? nameRead(action)
    : version === EC2.version
      ? nameEc2Write(action, parameters)
      : nameWrite(action, parameters, group);
  const ids = [...new Set(instances.map(({ id }) => id))];
  return { names, summary: action, group: group?.name, instance: ids[0], ...(ids.length > 1 && { instances: ids }) };
}

function nameRead(action: string): Names {
  if (action === 'DescribeAutoScalingGroups') return ['pool.read', 'machine.read'];
  return ['DescribeAutoScalingInstances', 'DescribeInstances'].includes(action) ? ['machine.read'] : ['read'];
}

function nameEc2Write(action: string, { DryRun }: QueryFields): Names {
  if (DryRun === 'true') return ['write'];
  if (action === 'TerminateInstances' || action === 'StopInstances') return ['machine.delete'];
  return action === 'CreateTags' || action === 'DeleteTags' ? ['machine.write'] : ['write'];
}

function nameWrite(action: string, parameters: QueryFields, group: Group | undefined): Names {
  const { DesiredCapacity, MinSize = 0, MaxSize = Number.POSITIVE_INFINITY } = parameters;
  const desired = group?.desired ?? Number.NaN;
  const lowering: Names = parameters.ShouldDecrementDesiredCapacity === 'true' ? ['pool.lower'] : [];
  switch (action) {
    case 'SetDesiredCapacity':
      return resizing(Number(DesiredCapacity) - desired);
    case 'UpdateAutoScalingGroup':
      // Without a DesiredCapacity, a new bound moves the size into range.
      return resizing(
        Number(DesiredCapacity ?? Math.min(Math.max(desired, Number(MinSize)), Number(MaxSize))) - desired,
      );
    case 'DeleteAutoScalingGroup':
      return parameters.ForceDelete === 'true' && desired > 0 ? ['pool.lower', 'machine.delete'] : ['pool.write'];
    case 'TerminateInstanceInAutoScalingGroup':
      return ['machine.delete', ...lowering];
    case 'SetInstanceHealth':
      return [parameters.HealthStatus === 'Unhealthy' ? 'machine.delete' : 'machine.write'];
    case 'DetachInstances':
    case 'EnterStandby':
      return ['machine.mark', ...lowering];
    case 'AttachInstances':
    case 'ExitStandby':
      return ['machine.unmark', 'pool.raise'];
    case 'SetInstanceProtection':
    case 'CompleteLifecycleAction':
    case 'RecordLifecycleActionHeartbeat':
      return ['machine.write'];
    default:
      return [group ? 'pool.write' : 'write'];
  }
}
