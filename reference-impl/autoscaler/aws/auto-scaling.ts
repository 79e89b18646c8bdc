import type { Environment } from '../../environment.ts';
import { connectQuery } from './query.ts';

/** The most group names, or instance ids, that one call takes. */
const BATCH = 50;

export interface Instance {
  id: string;
  providerId: string;
  state: 'pending' | 'in-service' | 'terminating';
  protected: boolean;
}

export interface Group {
  name: string;
  min: number;
  max: number;
  desired: number;
  protectsNew: boolean;
  /** Whether it replaces instances by itself to keep several zones equally full. */
  rebalances: boolean;
  instances: Instance[];
  tags: Record<string, string>;
}

export type AutoScaling = ReturnType<typeof connectAutoScaling>;

type Members<T> = { member?: T[] } | undefined;
type Fields<K extends string> = Record<K, string>;
type InstanceXml = Fields<'InstanceId' | 'AvailabilityZone' | 'LifecycleState' | 'ProtectedFromScaleIn'>;
type GroupXml = Fields<
  'AutoScalingGroupName' | 'MinSize' | 'MaxSize' | 'DesiredCapacity' | 'NewInstancesProtectedFromScaleIn'
> & {
  AvailabilityZones: Members<string>;
  Instances: Members<InstanceXml>;
  SuspendedProcesses: Members<Fields<'ProcessName'>>;
  Tags: Members<Fields<'Key' | 'Value'>>;
};

/** The instances that count towards `desired`, with or without a Node. */
export function liveInstances(group: Group): Instance[] {
  return group.instances.filter(({ state }) => state !== 'terminating');
}

function parseInstance({ InstanceId: id, LifecycleState: state, ...xml }: InstanceXml): Instance[] {
  // Standby and detached instances are listed, but are no part of the group's capacity.
  if (/Standby|Detach/.test(state)) return [];
  return [
    {
      id,
      providerId: `aws:///${xml.AvailabilityZone}/${id}`,
      state: state.startsWith('Terminat') ? 'terminating' : state === 'InService' ? 'in-service' : 'pending',
      protected: xml.ProtectedFromScaleIn === 'true',
    },
  ];
}

function parseGroup(xml: GroupXml): Group {
  return {
    name: xml.AutoScalingGroupName,
    min: Number(xml.MinSize),
    max: Number(xml.MaxSize),
    desired: Number(xml.DesiredCapacity),
    protectsNew: xml.NewInstancesProtectedFromScaleIn === 'true',
    rebalances:
      (xml.AvailabilityZones?.member ?? []).length > 1 &&
      !xml.SuspendedProcesses?.member?.some(({ ProcessName }) => ProcessName === 'AZRebalance'),
    instances: (xml.Instances?.member ?? []).flatMap(parseInstance),
    tags: Object.fromEntries((xml.Tags?.member ?? []).map(({ Key, Value }) => [Key, Value])),
  };
}

function* batches(parameter: string, values: string[]): Generator<Record<string, string>> {
  for (let start = 0; start < values.length; start += BATCH) {
    const batch = values.slice(start, start + BATCH);
    yield Object.fromEntries(batch.map((value, index) => [`${parameter}.member.${index + 1}`, value]));
  }
}

export function connectAutoScaling(environment: Environment) {
  const query = connectQuery(environment, 'autoscaling', '2011-01-01', 'member');

  async function call<T>(action: string, parameters: Record<string, string>): Promise<T> {
    return (await query<Record<string, T>>(action, parameters))[`${action}Result`] as T;
  }

  async function describeGroups(names: string[]): Promise<Group[]> {
    const groups: Group[] = [];
    for (const batch of batches('AutoScalingGroupNames', names)) {
      let NextToken: string | undefined;
      do {
        const page = await call<{ AutoScalingGroups: Members<GroupXml>; NextToken?: string }>(
          'DescribeAutoScalingGroups',
          NextToken ? { ...batch, NextToken } : batch,
        );
        groups.push(...(page.AutoScalingGroups?.member ?? []).map(parseGroup));
        NextToken = page.NextToken;
      } while (NextToken);
    }
    return groups;
  }

  return {
    call,
    describeGroups,
    async describeGroup(name: string): Promise<Group> {
      const [group] = await describeGroups([name]);
      if (!group) throw new Error(`there is no Auto Scaling group ${name}`);
      return group;
    },
    /** The id of the group's newest failed activity. */
    async lastFailure(group: string): Promise<string | undefined> {
      const { Activities } = await call<{ Activities: Members<Fields<'ActivityId' | 'StatusCode'>> }>(
        'DescribeScalingActivities',
        { AutoScalingGroupName: group },
      );
      return Activities?.member?.find(({ StatusCode }) => StatusCode === 'Failed')?.ActivityId;
    },
    setDesired: (group: string, size: number) =>
      call<void>('SetDesiredCapacity', {
        AutoScalingGroupName: group,
        DesiredCapacity: `${size}`,
        HonorCooldown: 'false',
      }),
    terminate: (id: string, { decrement }: { decrement: boolean }) =>
      call<void>('TerminateInstanceInAutoScalingGroup', {
        InstanceId: id,
        ShouldDecrementDesiredCapacity: `${decrement}`,
      }),
    suspendRebalancing: (group: string) =>
      call<void>('SuspendProcesses', { AutoScalingGroupName: group, 'ScalingProcesses.member.1': 'AZRebalance' }),
    protectNew: (group: string, on: boolean) =>
      call<void>('UpdateAutoScalingGroup', { AutoScalingGroupName: group, NewInstancesProtectedFromScaleIn: `${on}` }),
    /** Leaves out instances that are not in service, for which AWS would refuse the whole call. */
    async protect(group: string, instances: Instance[], on: boolean): Promise<void> {
      const ids = instances.filter((each) => each.state === 'in-service' && each.protected !== on).map(({ id }) => id);
      for (const batch of batches('InstanceIds', ids)) {
        await call('SetInstanceProtection', { AutoScalingGroupName: group, ProtectedFromScaleIn: `${on}`, ...batch });
      }
    },
  };
}
