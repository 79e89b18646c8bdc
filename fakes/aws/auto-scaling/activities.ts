import type { CloudControls, Instance } from '../../cloud/cloud.ts';
import { type Random, randomUuid } from '../../random.ts';
import type { Clock } from '../../time/clock.ts';
import { INSTANCE_TYPE, ZONE } from '../defaults.ts';
import { timestamp } from '../timestamp.ts';

/** A scaling activity, with the field names of the API. */
interface Activity {
  ActivityId: string;
  AutoScalingGroupName: string;
  Description: string;
  Cause: string;
  StartTime: string;
  EndTime?: string;
  StatusCode: 'PreInService' | 'InProgress' | 'Successful' | 'Failed' | 'Cancelled';
  StatusMessage?: string;
  Progress: number;
  Details: string;
}

export interface Entry {
  /** Grows with each activity; start times can tie. */
  serial: number;
  activity: Activity;
}

export interface Activities {
  of(group: string): Entry[];
  /** The launch or termination that this instance is going through. */
  underWay(instance: string): Activity | undefined;
}

/** Finished activities kept per group. AWS keeps six weeks' worth. */
const HISTORY = 1000;

const CAUSES = {
  launch: 'an instance was started in response to a difference between desired and actual capacity',
  name: 'an instance was taken out of service in response to a user request',
  policy: 'an instance was taken out of service in response to a difference between desired and actual capacity',
  health: 'an instance was taken out of service in response to an EC2 health check',
};
const NO_CAPACITY = `We currently do not have sufficient ${INSTANCE_TYPE} capacity in the Availability Zone you requested (${ZONE}). Launching EC2 instance failed.`;

/** Records each launch, termination and failed launch of the cloud as a scaling activity. */
export function recordActivities(cloud: CloudControls, clock: Pick<Clock, 'now'>, random: Random): Activities {
  const open = new Map<string, Entry>();
  const finished = new Map<string, Entry[]>();
  let serial = 0;

  function begin(group: string, Description: string, cause: keyof typeof CAUSES): Entry {
    const StartTime = timestamp(clock.now());
    const activity: Activity = {
      ActivityId: randomUuid(random),
      AutoScalingGroupName: group,
      Description,
      Cause: `At ${StartTime} ${CAUSES[cause]}.`,
      StartTime,
      StatusCode: cause === 'launch' ? 'PreInService' : 'InProgress',
      Progress: 0,
      Details: `{"Availability Zone":"${ZONE}"}`,
    };
    return { serial: ++serial, activity };
  }

  function finish(entry: Entry, StatusCode: Activity['StatusCode'], StatusMessage?: string) {
    Object.assign(entry.activity, { StatusCode, StatusMessage, Progress: 100, EndTime: timestamp(clock.now()) });
    const history = finished.get(entry.activity.AutoScalingGroupName) ?? [];
    finished.set(entry.activity.AutoScalingGroupName, history);
    if (history.push(entry) > HISTORY) history.shift();
  }

  function close({ id }: Instance, status: Activity['StatusCode']) {
    const entry = open.get(id);
    if (entry) finish(entry, status);
    open.delete(id);
  }

  function launching({ id, group }: Instance) {
    open.set(id, begin(group, `Launching a new EC2 instance: ${id}`, 'launch'));
  }

  function terminating(instance: Instance) {
    const { id, group, chosenBy = 'health' } = instance;
    close(instance, 'Cancelled');
    open.set(id, begin(group, `Terminating EC2 instance: ${id}`, chosenBy));
  }

  for (const instance of cloud.groups().flatMap((group) => [...group.instances.values()])) {
    if (instance.state === 'pending') launching(instance);
    if (instance.state === 'terminating') terminating(instance);
  }

  cloud.subscribe((change) => {
    if (change.type === 'launch-failed') {
      const description = `Launching a new EC2 instance.  Status Reason: ${NO_CAPACITY}`;
      finish(begin(change.group.name, description, 'launch'), 'Failed', NO_CAPACITY);
    } else if (change.type === 'gone') {
      if (change.instance.state !== 'terminating') terminating(change.instance);
      close(change.instance, 'Successful');
    } else if (change.type === 'instance' && change.instance.state !== change.previous?.state) {
      if (!change.previous) launching(change.instance);
      if (change.instance.state === 'running') close(change.instance, 'Successful');
      if (change.instance.state === 'terminating') terminating(change.instance);
    }
  });

  return {
    of: (group) => [
      ...[...open.values()].filter(({ activity }) => activity.AutoScalingGroupName === group),
      ...(finished.get(group) ?? []),
    ],
    underWay: (instance) => open.get(instance)?.activity,
  };
}
