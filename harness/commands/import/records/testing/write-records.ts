import { createHash } from 'node:crypto';
import type { Journal } from '../../../../judge/journal.ts';
import type { Event } from '../../../../model/event.ts';
import { Fleet } from '../../../../model/fleet.ts';

const EPOCH = Date.UTC(2025, 2, 4, 9);
const AGENT = 'cluster-autoscaler/v1.30.0';
const at = (time: number) => new Date(EPOCH + time).toISOString();
const second = (time: number) => at(time).replace(/\.\d+/, '');
const idOf = (machine = '') => `i-${createHash('sha256').update(machine).digest('hex').slice(0, 17)}`;

/**
 * Writes a run on AWS as that cloud would have recorded it. Steps, faults, pods and the starting fleet leave no trace,
 * and CloudTrail has no answers to reads and no fractions of a second.
 */
export function awsRecordsOf({ events }: Journal) {
  const [trail, activities] = [[] as object[], [] as object[]];
  const fleet = new Fleet();
  const group = events.find(({ pool }) => pool)?.pool ?? '';
  const start = events.findIndex(({ type }) => type === 'run.started');
  let change = '';
  let live = 0;

  const log = ({ seq, time }: Event, eventName: string, fields: object) =>
    trail.push({ eventID: `event-${seq}`, eventTime: second(time), eventName, awsRegion: 'eu-west-1', ...fields });
  const ownWork = { eventSource: 'ec2.amazonaws.com', userIdentity: { invokedBy: 'autoscaling.amazonaws.com' } };
  const tags = [{ key: 'aws:autoscaling:groupName', value: group }];
  const launch = {
    ...ownWork,
    requestParameters: { tagSpecificationSet: { items: [{ resourceType: 'instance', tags }] } },
  };
  const activity = (event: Event, Description: string, Cause: string, end: Event | undefined, status = 'Successful') =>
    activities.push({
      ...{ ActivityId: `activity-${event.seq}`, AutoScalingGroupName: group, Description, Cause },
      ...{ StartTime: at(event.time), EndTime: end && at(end.time), StatusCode: end ? status : 'InProgress' },
    });

  for (const event of events) {
    const { type, seq, time, machine, request } = event;
    const desired = Number(fleet.pools.get(group)?.desired);
    const id = idOf(machine);
    const next = (wanted: string) =>
      events.find((one) => one.seq >= seq && one.type === wanted && one.machine === machine);
    const difference = (what: string, way: string) =>
      `${change}At ${second(time)} an instance was ${what} in response to a difference between desired and actual capacity, ${way} the capacity from ${live} to ${desired}.`;
    const byName = `At ${second(time)} instance ${id} was taken out of service in response to a user request, shrinking the capacity from ${desired} to ${desired - 1}.`;
    live = Number(fleet.pools.get(group)?.live);
    fleet.apply(event);
    if (seq <= start) continue;

    if (request?.body?.startsWith('Action=')) {
      const form = new URLSearchParams(request.body);
      const size = form.get('DesiredCapacity');
      const terminates = form.has('ShouldDecrementDesiredCapacity');
      const instanceIds = [...form].filter(([key]) => key.startsWith('InstanceIds')).map(([, value]) => value);
      log(event, `${form.get('Action')}`, {
        eventSource: 'autoscaling.amazonaws.com',
        userAgent: `aws-sdk-go/1.48.7 ${AGENT}`,
        userIdentity: { arn: 'arn:aws:sts::111122223333:assumed-role/scaler/1741078800' },
        requestParameters: terminates
          ? { instanceId: id, shouldDecrementDesiredCapacity: form.get('ShouldDecrementDesiredCapacity') === 'true' }
          : {
              autoScalingGroupName: form.get('AutoScalingGroupName'),
              desiredCapacity: size && Number(size),
              instanceIds,
              protectedFromScaleIn: form.get('ProtectedFromScaleIn') === 'true' || undefined,
            },
        responseElements: terminates ? { activity: { autoScalingGroupName: group, cause: byName } } : null,
      });
      if (size)
        change = `At ${second(time)} a user request explicitly set group desired capacity changing the desired capacity from ${desired} to ${size}.  `;
    } else if (
      type === 'fault.fired' &&
      events.some((one) => one.fault === event.fault && one.after?.kind === 'capacity')
    ) {
      log(event, 'RunInstances', { ...launch, errorCode: 'Server.InsufficientInstanceCapacity' });
      activity(
        event,
        'Launching a new EC2 instance.  Status Reason: no capacity.',
        difference('started', 'increasing'),
        event,
        'Failed',
      );
    } else if (type === 'machine.created') {
      log(event, 'RunInstances', { ...launch, responseElements: { instancesSet: { items: [{ instanceId: id }] } } });
      activity(
        event,
        `Launching a new EC2 instance: ${id}`,
        difference('started', 'increasing'),
        next('node.registered'),
      );
    } else if (type === 'machine.deleting') {
      const cause = event.role ? byName : difference('taken out of service', 'shrinking');
      activity(event, `Terminating EC2 instance: ${id}`, cause, next('machine.gone'));
    } else if (type === 'machine.gone') {
      log(event, 'TerminateInstances', {
        ...ownWork,
        requestParameters: { instancesSet: { items: [{ instanceId: id }] } },
      });
    }
  }
  return { trail, activities };
}

/** Writes a run's Kubernetes requests, and the platform's deletions of Machines, as an audit log at one level. */
export function auditLogOf({ header, events }: Journal, level: 'Metadata' | 'Request' | 'RequestResponse') {
  const VERBS: Record<string, string> = { GET: 'get', PUT: 'update', PATCH: 'patch', POST: 'create', DELETE: 'delete' };
  return events.flatMap(({ seq, time, type, request, pool, machine }) => {
    const logged = (fields: object, code?: number, sent?: unknown, stored?: unknown) => {
      const common = { apiVersion: 'audit.k8s.io/v1', kind: 'Event', level, auditID: `audit-${seq}`, ...fields };
      // The requests of one simulated moment follow each other, as they would on a real server.
      const received = { ...common, requestReceivedTimestamp: at(time + seq) };
      const bodies = {
        requestObject: level === 'Metadata' ? undefined : sent,
        responseObject: level === 'RequestResponse' ? stored : undefined,
      };
      return [
        { ...received, stage: 'RequestReceived' },
        { ...received, stage: 'ResponseComplete', responseStatus: { code }, ...bodies },
      ];
    };
    if (request?.path.startsWith('/api')) {
      const { method, path, body, status } = request;
      const sent = body ? JSON.parse(body) : undefined;
      const fields = { verb: VERBS[method], requestURI: path, user: { username: 'u-7xk2p' }, userAgent: AGENT };
      return logged(fields, status, sent, method === 'PUT' && status === 200 ? sent : undefined);
    }
    if (type !== 'machine.deleting' || header.platform === 'aws') return [];
    const requestURI = `/apis/cluster.x-k8s.io/v1beta1/namespaces/fleet-default/machines/${machine}`;
    const labels = { 'rke.cattle.io/rke-machine-pool-name': pool };
    const metadata = { name: machine, labels, creationTimestamp: second(-86_400_000) };
    const stored = { kind: 'Machine', metadata, status: { phase: 'Running', lastUpdated: second(-86_000_000) } };
    return logged(
      { verb: 'delete', requestURI, user: { username: 'system:serviceaccount:capi:manager' } },
      200,
      undefined,
      stored,
    );
  });
}
