import type { RequestName } from '../../../model/request-names.ts';
import { isTrueAt, type Located, textAt, valueAt } from '../input/record.ts';
import { timeAt } from '../input/time.ts';
import { callerOf, distinct, type Entry, type Fact, numberOf } from './entry.ts';
import { decrementIn, toSecond } from './read-activities.ts';
import { CLAIM_TAG, callerIn, instancesOf, nestedAt, resourcesOf, statusOf, tagIn } from './trail-fields.ts';

const REQUESTS: Record<string, RequestName> = {
  DescribeAutoScalingGroups: 'pool.read',
  SetDesiredCapacity: 'pool.write',
  UpdateAutoScalingGroup: 'pool.write',
  TerminateInstanceInAutoScalingGroup: 'machine.delete',
  AttachInstances: 'pool.write',
  ExitStandby: 'pool.write',
  ExecutePolicy: 'pool.write',
  DetachInstances: 'machine.delete',
  EnterStandby: 'machine.delete',
  TerminateInstances: 'machine.delete',
  SetInstanceProtection: 'machine.write',
};
const LAUNCHES = ['RunInstances', 'CreateFleet'];

/** Reads the CloudTrail events that bear on the size of an Auto Scaling group, and passes over the rest. */
export function readCloudTrail(records: Located[]): Entry[] {
  return distinct(records.filter(isAboutScaling), ({ data }) => textAt(data, 'eventID')).flatMap(entriesOf);
}

export function isAboutScaling(record: Located): boolean {
  const { data } = record;
  const action = textAt(data, 'eventName') ?? '';
  if (action === 'CreateTags') return tagIn(record, CLAIM_TAG) !== undefined;
  // Other services, such as EMR and OpsWorks, have actions of the same names.
  const source = textAt(data, 'eventSource') ?? 'ec2.';
  return /^(autoscaling|ec2)\./.test(source) && (Object.hasOwn(REQUESTS, action) || LAUNCHES.includes(action));
}

function entriesOf(record: Located): Entry[] {
  const { data } = record;
  const time = timeAt(record, 'eventTime');
  const [action = '', error] = [textAt(data, 'eventName'), textAt(data, 'errorCode')];
  if (time === undefined || error?.includes('DryRun')) return [];
  const { identity, name: user } = callerIn(record);
  const [account, region] = [textAt(data, 'recipientAccountId'), textAt(data, 'awsRegion')];
  const scope = account && region && `${account}/${region}`;
  const entry = { time: toSecond(time), record, source: 'cloudtrail', platform: 'aws', scope } as const;

  const origins = [
    textAt(nestedAt(record, 'userIdentity'), 'invokedBy'),
    textAt(data, 'sourceIPAddress'),
    textAt(data, 'userAgent'),
  ];
  if (origins.includes('autoscaling.amazonaws.com') || /(^|\/)AutoScaling$/.test(identity))
    return [{ ...entry, facts: workOfAutoScaling(record, action, error) }];
  const name = REQUESTS[action];
  if (!name) return [];
  const facts = askedFor(record, action);
  const pool = groupOf(record);
  const caller = callerOf(user, textAt(data, 'userAgent'), identity);
  const [machine] = instancesOf(record);
  return [{ ...entry, caller, facts, request: { action, name, status: statusOf(error), pool, machine } }];
}

function groupOf(record: Located): string | undefined {
  const [request, response] = [nestedAt(record, 'requestParameters'), nestedAt(record, 'responseElements')];
  return (
    textAt(request, 'autoScalingGroupName') ??
    textAt(response, 'activity.autoScalingGroupName') ??
    tagIn(record, 'aws:autoscaling:groupName') ??
    resourcesOf(record, 'AWS::AutoScaling::AutoScalingGroup')[0]?.replace(/^arn:.*:autoScalingGroupName\//, '')
  );
}

function askedFor(record: Located, action: string): Fact[] {
  const [request, pool, machines] = [nestedAt(record, 'requestParameters'), groupOf(record), instancesOf(record)];
  if (action === 'SetInstanceProtection') {
    const on = isTrueAt(request, 'protectedFromScaleIn');
    return machines.map((machine) => ({ type: 'protected', machine, pool, on }));
  }
  if (REQUESTS[action] === 'machine.delete') {
    const decrement = decrementIn(textAt(nestedAt(record, 'responseElements'), 'activity.cause') ?? '', pool);
    const lowers = decrement.length === 0 && isTrueAt(request, 'shouldDecrementDesiredCapacity');
    return [...machines.map((machine): Fact => ({ type: 'deleted', machine, pool, lowers })), ...decrement];
  }
  if (!pool || REQUESTS[action] !== 'pool.write') return [];
  const to = numberOf(valueAt(request, 'desiredCapacity'));
  if (to !== undefined) return [{ type: 'resized', pool, to }];
  // The other actions, and a new minimum or maximum, move the size to a value that the record does not give.
  const mayResize =
    action !== 'UpdateAutoScalingGroup' ||
    !valueAt(request, 'autoScalingGroupName') ||
    (valueAt(request, 'minSize') ?? valueAt(request, 'maxSize')) !== undefined;
  return mayResize ? [{ type: 'unreadable', pool }] : [];
}

/** Auto Scaling launches and terminates through EC2, so its own work is in the trail, though without its reasons. */
function workOfAutoScaling(record: Located, action: string, error: string | undefined): Fact[] {
  const pool = groupOf(record);
  if (action === 'TerminateInstances' && !error)
    return instancesOf(record).flatMap((machine): Fact[] => [
      { type: 'taken', machine },
      { type: 'gone', machine },
    ]);
  if (!LAUNCHES.includes(action)) return [];
  const machines = error ? [] : instancesOf(record, 'responseElements');
  if (machines.length === 0) return pool ? [{ type: 'launch-failed', pool }] : [];
  return machines.map((machine) => ({ type: 'launched', machine, pool }));
}
