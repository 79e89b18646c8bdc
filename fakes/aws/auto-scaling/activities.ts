import type { CloudControls, Instance } from '../../cloud/cloud.ts';
import { type Random, randomUuid } from '../../random.ts';
import type { Clock } from '../../time/clock.ts';
import { instanceTypeOf } from '../instance-types.ts';
import { timestamp } from '../timestamp.ts';
import { zoneOf, zonesOf } from '../zones.ts';

/** A scaling activity, with the field names of the API. */
interface Activity {
  ActivityId: string;
  AutoScalingGroupName: string;
  Description: string;
  Cause: string;
  StartTime: string;
  EndTime?: string;
  StatusCode: 'PreInService' | 'InProgress' | 'MidTerminatingLifecycleAction' | 'Successful' | 'Failed' | 'Cancelled';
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
  /** Records something that a caller did to an instance, and that was over at once. */
  note(instance: Instance, description: string): Activity;
}

/** Finished activities kept per group. AWS keeps six weeks' worth. */
const HISTORY = 1000;

const CAUSES = {
  launch: 'an instance was started in response to a difference between desired and actual capacity',
  name: 'an instance was taken out of service in response to a user request',
  policy: 'an instance was taken out of service in response to a difference between desired and actual capacity',
  interruption: 'an instance was taken out of service in response to an EC2 Spot Instance interruption notice',
  moved: 'an instance was moved in response to a user request',
  health: 'an instance was taken out of service in response to an EC2 health check',
};

const noCapacity = (type: string, zone: string) =>
  `We currently do not have sufficient ${type} capacity in the Availability Zone you requested (${zone}). Launching EC2 instance failed.`;

/** Records each launch, termination and failed launch of the cloud as a scaling activity. */
export function recordActivities(cloud: CloudControls, clock: Pick<Clock, 'now'>, random: Random): Activities {
  const open = new Map<string, Entry>();
  const finished = new Map<string, Entry[]>();
  let serial = 0;

  function begin(
    { group, zone }: Pick<Instance, 'group' | 'zone'>,
    Description: string,
    cause: keyof typeof CAUSES,
  ): Entry {
    const StartTime = timestamp(clock.now());
    const activity: Activity = {
      ActivityId: randomUuid(random),
      AutoScalingGroupName: group,
      Description,
      Cause: `At ${StartTime} ${CAUSES[cause]}.`,
      StartTime,
      StatusCode: cause === 'launch' ? 'PreInService' : 'InProgress',
      Progress: 0,
      Details: `{"Availability Zone":"${zoneOf({ zone })}"}`,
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

  function launching(instance: Instance) {
    open.set(instance.id, begin(instance, `Launching a new EC2 instance: ${instance.id}`, 'launch'));
  }

  function terminating(instance: Instance) {
    const { id, off, chosenBy = 'health' } = instance;
    // The group learns only from its health checks of an instance that was terminated through EC2.
    const cause = off && chosenBy === 'name' ? 'health' : chosenBy;
    close(instance, 'Cancelled');
    open.set(id, begin(instance, `Terminating EC2 instance: ${id}`, cause));
  }

  for (const instance of cloud.groups().flatMap((group) => [...group.instances.values()])) {
    if (instance.state === 'pending') launching(instance);
    if (instance.state === 'terminating') terminating(instance);
  }

  cloud.subscribe((change) => {
    if (change.type === 'launch-failed') {
      const { name: group, template } = change.group;
      const [zone = ''] = zonesOf(change.group);
      const reason = noCapacity(instanceTypeOf(template).name, zone);
      finish(
        begin({ group, zone }, `Launching a new EC2 instance.  Status Reason: ${reason}`, 'launch'),
        'Failed',
        reason,
      );
    } else if (change.type === 'group' || change.instance.setAside === 'detached') {
      return;
    } else if (change.type === 'gone') {
      if (change.instance.state !== 'terminating') terminating(change.instance);
      close(change.instance, 'Successful');
    } else if (change.instance.state !== change.previous?.state) {
      if (!change.previous) launching(change.instance);
      if (change.instance.state === 'running') close(change.instance, 'Successful');
      if (change.instance.state === 'terminating') terminating(change.instance);
    }
    if (change.type === 'instance' && change.instance.state === 'terminating') {
      const StatusCode = change.instance.hook === 'waiting' ? 'MidTerminatingLifecycleAction' : 'InProgress';
      Object.assign(open.get(change.instance.id)?.activity ?? {}, { StatusCode });
    }
  });

  return {
    of: (group) => [
      ...[...open.values()].filter(({ activity }) => activity.AutoScalingGroupName === group),
      ...(finished.get(group) ?? []),
    ],
    underWay: (instance) => open.get(instance)?.activity,
    note(instance, description) {
      const entry = begin(instance, `${description}: ${instance.id}`, 'moved');
      finish(entry, 'Successful');
      return entry.activity;
    },
  };
}
