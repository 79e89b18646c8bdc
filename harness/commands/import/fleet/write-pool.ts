import { INSTANCE_TYPES } from '../../../../fakes/aws/instance-types.ts';
import { resourcesOf } from '../../../../fakes/kubernetes/actors/quantities.ts';
import { machineSizeOf } from '../../../contract/given.ts';
import type { Role } from '../../../model/event.ts';
import { LIMITS } from '../../../model/limits.ts';
import type { InputRecord } from '../input/kinds.ts';
import { isTrueAt, listAt, mapAt, problemIn, textAt } from '../input/record.ts';
import type { Named, Names } from '../names.ts';
import type { DescribedPool, Member, Taint, WrittenPool } from './described-pool.ts';
import { machineLoad, type WrittenMachine } from './machine-load.ts';
import type { Budget, Pod } from './workload.ts';

export interface PoolContext {
  role: Role;
  names: Names;
  pods: Map<string, Pod[]>;
  /** Puts a budget into the fleet, and returns the `app` that it selects. */
  appOf(budget: Budget): string;
  note(text: string): void;
}

/** Taints that say what state a Node is in, and not what its pool is for. */
const PASSING_TAINT =
  /^node\.(cloudprovider\.)?kubernetes\.io\/|ClusterAutoscaler$|^karpenter\.sh\/|^node\.cluster\.x-k8s\.io\//;

/** Turns a described pool into a pool of a contract. */
export function writePool(pool: DescribedPool, context: PoolContext): [string, WrittenPool] {
  const { role, names, note } = context;
  const { settings, members, losses = [], record } = pool;
  const desired = settings.desired ?? members?.length ?? 0;
  if (desired > LIMITS.machines)
    throw problemIn(record, `this pool has ${desired} machines, and the limit is ${LIMITS.machines}.`);
  const name = names.of('pool', ...pool.names);
  const nodes = members?.flatMap(({ node }) => node ?? []) ?? [];
  const machineSize = sizeOf(nodes, settings) ?? settings.machineSize;
  const hide = (what: Named, real: string) => (names.keepsReal || real === '' ? real : names.of(what, real));
  const { min, max } = settings.max === undefined && role === 'autoscaler' ? { min: desired, max: desired } : settings;
  const zones = [...new Set([...(settings.zones ?? []), ...(members ?? []).flatMap((one) => zoneOf(one) ?? [])])];
  // A cloud's zones are public, but a failure domain may be named after a site.
  const zoneName = (zone: string) => (['aws', 'karpenter'].includes(pool.platform) ? zone : hide('zone', zone));

  const busy: WrittenMachine = { load: role === 'machine-controller' ? 'movable' : 'pinned' };
  // Every real Node runs some pod, if only that of its network. So one without any was left out of the export.
  const podsOf = ({ node }: Member) => context.pods.get(`${textAt(node?.data, 'metadata.name')}`);
  const unknown = members ? members.filter((member) => !podsOf(member)).length : desired;
  const machines = members?.map((member): WrittenMachine => {
    const nodeName = textAt(member.node?.data, 'metadata.name');
    const [first = '', ...aliases] = [...member.names, ...(nodeName ? [nodeName] : [])];
    const zone = zoneOf(member);
    const own = {
      name: names.of('machine', first, ...aliases),
      zone: zone && zoneName(zone),
      revision: member.revision,
      spot: member.spot,
    };
    const pods = podsOf(member);
    if (!pods) return { ...own, ...busy };
    const { keys, budget } = machineLoad(pods, resourcesOf(machineSizeOf({ machineSize })));
    return { ...own, ...keys, app: budget && context.appOf(budget) };
  });

  for (const loss of losses) note(`${name} ${loss}.`);
  if (members && members.length !== desired)
    note(
      `${name} wants ${desired} machines and the files show ${members.length}, so a run begins by closing that gap.`,
    );
  const closed = nodes.filter(isClosed).length;
  if (closed > 0) note(`${name}: ${closed} of its Nodes are cordoned or exempt from scale-down, and here none is.`);
  if (unknown > 0) note(`${name}: the files do not show the pods of ${unknown} of its machines, which count as busy.`);
  if (settings.max === undefined && role === 'autoscaler')
    note(`${name} has no autoscaler limits, so its size is fixed.`);
  if (max !== undefined && desired > max)
    note(`${name} is above its maximum of ${max}, which is raised to ${desired}.`);
  return [
    name,
    {
      min,
      max: Math.max(max ?? desired + 100, desired),
      ...omit(settings, 'min', 'max'),
      machineSize,
      zones: zones.map(zoneName),
      labels: Object.fromEntries(
        Object.entries(settings.labels ?? {}).map(([key, value]) => [hide('key', key), hide('value', value)]),
      ),
      taints: (settings.taints?.length ? settings.taints : sharedTaints(nodes))
        .filter(({ key }) => !PASSING_TAINT.test(key))
        .map(({ key, value, effect }) => ({
          key: hide('key', key),
          value: value ? hide('value', `${value}`) : undefined,
          effect,
        })),
      machines: machines ?? (desired > 0 ? [{ count: desired, ...busy }] : []),
    },
  ];
}

const omit = <T extends object>(object: T, ...keys: string[]) =>
  Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));

const isClosed = ({ data }: InputRecord) =>
  isTrueAt(data, 'spec.unschedulable') ||
  ['cluster-autoscaler.kubernetes.io/scale-down-disabled', 'karpenter.sh/do-not-disrupt'].some(
    (key) => mapAt(data, 'metadata.annotations')[key] === 'true',
  );

const zoneOf = ({ zone, node }: Member) => zone ?? mapAt(node?.data, 'metadata.labels')['topology.kubernetes.io/zone'];

/** A pool has one size, so it takes that of its largest Node, on which the pods of any other fit. */
function sizeOf(nodes: readonly InputRecord[], { limitOn }: WrittenPool): WrittenPool['machineSize'] {
  const sizes = nodes.map(({ data }) => resourcesOf(mapAt(data, 'status.allocatable')));
  const [largest] = sizes.sort((a, b) => b.cpu - a.cpu || b.memory - a.memory);
  if (!largest?.cpu) return undefined;
  const memoryMi = Math.floor(largest.memory / 2 ** 20);
  // A limit on CPUs counts those of the instance type, so the machine must offer them all.
  const type = INSTANCE_TYPES.find((one) => one.cpu * 1000 >= largest.cpu && one.memoryMi >= memoryMi);
  return { cpu: limitOn === 'cpu' && type ? type.cpu : `${largest.cpu}m`, memory: `${memoryMi}Mi` };
}

function sharedTaints(nodes: readonly InputRecord[]): Taint[] {
  const [first = [], ...others] = nodes.map(({ data }) => listAt(data, 'spec.taints') as Taint[]);
  return first.filter(({ key }) => others.every((taints) => taints.some((taint) => taint.key === key)));
}
