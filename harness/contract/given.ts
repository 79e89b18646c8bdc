import { z } from 'zod';
import { PLAIN_NODE } from '../../fakes/kubernetes/actors/node-object.ts';
import { LOADS, type Load } from '../../fakes/kubernetes/actors/objects.ts';
import { resourcesOf } from '../../fakes/kubernetes/actors/quantities.ts';
import { LIMITS } from '../model/limits.ts';
import { duration } from './duration.ts';
import { labelKey, labelValue, type PodSettings, podKeys, resources, taint, wholeSeconds } from './pod-keys.ts';
import { exactlyOne, listOf, name, oneOrMore, size } from './terms.ts';

/** The processes of an Auto Scaling group, as `SuspendProcesses` names them. */
export const SCALING_PROCESSES = [
  'Launch',
  'Terminate',
  'AddToLoadBalancer',
  'AlarmNotification',
  'AZRebalance',
  'HealthCheck',
  'InstanceRefresh',
  'ReplaceUnhealthy',
  'ScheduledActions',
] as const;

export const DELETE_POLICIES = ['Oldest', 'Newest', 'Random'] as const;

const zone = labelValue.min(1, 'a zone needs a name, such as us-east-1a.');

const machines = z
  .strictObject({
    name: name.optional().describe('One machine with this name.'),
    count: size.max(LIMITS.machines).optional().describe('This many machines, named `<pool>-1`, `<pool>-2` and so on.'),
    load: oneOrMore(z.enum(LOADS))
      .optional()
      .describe(
        'Its pods. `pinned` keeps it busy, `movable` can be drained, `protected` is annotated against eviction, ' +
          'and `daemon` is a DaemonSet pod. None: idle.',
      ),
    pods: z.int().min(1).max(100).optional().describe('Splits each load into this many pods.'),
    revision: z
      .int()
      .min(1)
      .optional()
      .describe('Its set. Machines of several revisions start the pool mid-rollout, or drifted.'),
    phase: z.enum(['Running', 'Pending']).optional().describe('`Pending` has not come up yet, and has no Node.'),
    zone: zone.optional().describe("One of the pool's `zones`. Default: each of them in turn."),
    spot: z.boolean().optional().describe('It is a spot machine, which `machine: { interrupt }` can take.'),
    ...podKeys,
  })
  .refine(...exactlyOne('name', 'count'));

const pool = z.strictObject({
  min: size.default(0).describe('The least that an autoscaler may ask for.'),
  max: size.default(100).describe('The most that an autoscaler may ask for, or a provisioner launch.'),
  limitOn: z
    .enum(['machines', 'cpu'])
    .optional()
    .describe('For a provisioner: `max` is stated as a number of machines (the default), or as the CPUs of that many.'),
  desired: size.optional().describe('Default: the number of machines. A pool under a provisioner has none.'),
  maxSurge: size.default(1).describe('How far a rollout may go above `desired`.'),
  maxUnavailable: size.default(0).describe('How far a rollout may go below it.'),
  maxDisrupted: size.optional().describe('How many machines a provisioner may be removing at once. Default: all.'),
  deletePolicy: z.enum(DELETE_POLICIES).optional().describe('Which machine goes, all else being equal.'),
  protected: z.boolean().optional().describe('The operator protects every machine, present and future, from scale-in.'),
  serves: name.optional().describe("What a workload names in `for` to run here. Default: the pool's name."),
  healthTimeout: duration.optional().describe('How long a machine may be Unknown before it has Failed.'),
  preserveMax: size.optional().describe('How many failed machines are kept for diagnosis.'),
  preserveTimeout: duration.optional().describe('For how long.'),
  machineSize: resources
    .refine((size) => resourcesOf({ cpu: 1, ...size }).cpu > 0, 'a machine needs some CPU.')
    .optional()
    .describe('`{ cpu, memory }` that each Node offers to pods. Default: 4 and 16Gi.'),
  zones: z.array(zone).min(1).optional().describe('The zones that its machines are spread over.'),
  tags: z
    .record(z.string().min(1), z.string())
    .optional()
    .describe("Tags of the cloud's group, as for auto-discovery."),
  labels: z.record(labelKey, labelValue).optional().describe('Labels of its Nodes.'),
  taints: z.array(taint).optional().describe('`{ key, value, effect }` of each taint that its Nodes register with.'),
  drainTimeout: wholeSeconds
    .refine((text) => text !== '0s', 'leave the key out for a drain that never times out.')
    .optional()
    .describe('How long a drain may take before the machine goes with its pods. Default: for ever.'),
  suspended: z
    .array(z.enum(SCALING_PROCESSES))
    .optional()
    .describe('On AWS: the scaling processes that are suspended.'),
  terminationHook: duration.optional().describe('On AWS: how long a lifecycle hook holds a terminating instance.'),
  machines: z.array(machines).default([]).describe('Oldest first.'),
});

const podCount = z.union([
  size,
  z.string().regex(/^(100|[1-9]?\d)%$/, 'write a number of pods, or a share as in 25%.'),
]);

const budget = z
  .strictObject({
    maxUnavailable: podCount.optional().describe('How many of its pods may be not Ready: a number or a percentage.'),
    minAvailable: podCount.optional().describe('How many must be Ready.'),
    app: name.optional().describe('It covers the pods with this `app`. Default: every `movable` pod.'),
  })
  .refine(...exactlyOne('maxUnavailable', 'minAvailable'));

export const givenSchema = z.strictObject({
  pools: z.record(name, pool).refine((pools) => Object.keys(pools).length > 0, 'add at least one pool.'),
  budgets: z
    .record(name, budget)
    .optional()
    .describe('PodDisruptionBudgets by name, each `{ maxUnavailable or minAvailable, app }`.'),
});

export type Given = z.infer<typeof givenSchema>;

export interface MachineSpec extends PodSettings {
  name: string;
  loads: Load[];
  pods: number;
  revision: number;
  phase: 'Running' | 'Pending';
  /** Present whenever the pool has `zones`. */
  zone?: string;
  spot?: boolean;
}

export interface PoolSpec extends Omit<z.infer<typeof pool>, 'machines'> {
  name: string;
  /** Under a provisioner, only the number of starting machines. */
  desired: number;
  serves: string;
  /** The newest of its machines' revisions. */
  revision: number;
  machines: MachineSpec[];
}

export const machineSizeOf = ({ machineSize }: Pick<PoolSpec, 'machineSize'>) => ({
  cpu: machineSize?.cpu ?? PLAIN_NODE.capacity.cpu,
  memory: machineSize?.memory ?? PLAIN_NODE.capacity.memory,
});

/**
 * The thousandths of a machine's CPU that each load takes by default. A pinned pod's share is well above the half below
 * which autoscalers usually remove a machine, and leaves no room for a second pinned pod.
 */
const CPU_SHARES: Record<Load, number> = { pinned: 750, movable: 100, protected: 100, daemon: 25 };

/** What one pod requests, when its load is split into `pods` pods on a machine of this pool. */
export function requestsOf(
  load: Load,
  { requests, pods = 1 }: Pick<PodSettings, 'requests'> & { pods?: number },
  pool: Pick<PoolSpec, 'machineSize'>,
) {
  const share = `${Math.floor((resourcesOf(machineSizeOf(pool)).cpu * CPU_SHARES[load]) / 1000 / pods)}m`;
  return load === 'daemon' ? { cpu: share } : { cpu: share, ...requests };
}

/** Expands `given` into pools that list every machine, with the defaults filled in. */
export function poolsOf(given: Given): PoolSpec[] {
  return Object.entries(given.pools).map(([name, pool]) => {
    let numbered = 0;
    const machines = pool.machines
      .flatMap(({ name: own, count = 1, load, pods = 1, revision = 1, phase = 'Running', ...rest }) =>
        Array.from({ length: count }, () => ({
          name: own ?? `${name}-${++numbered}`,
          loads: listOf(load),
          pods,
          revision,
          phase,
          ...rest,
        })),
      )
      .map((machine, index) => ({ zone: pool.zones?.[index % pool.zones.length], ...machine }));
    const revision = Math.max(1, ...pool.machines.map((group) => group.revision ?? 1));
    return { ...pool, name, desired: pool.desired ?? machines.length, serves: pool.serves ?? name, revision, machines };
  });
}
