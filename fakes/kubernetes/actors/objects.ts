import type { KubeObject } from '../api.ts';
import type { Kind } from '../object-cache.ts';
import type { LabelSelector } from '../selectors.ts';
import { type Quantity, type Resources, resourcesOf } from './quantities.ts';

export const NODES: Kind = { apiVersion: 'v1', kind: 'Node', resource: 'nodes', clusterWide: true };
export const PODS: Kind = { apiVersion: 'v1', kind: 'Pod', resource: 'pods' };
export const REPLICA_SETS: Kind = { apiVersion: 'apps/v1', kind: 'ReplicaSet', resource: 'replicasets' };
export const DAEMON_SETS: Kind = { apiVersion: 'apps/v1', kind: 'DaemonSet', resource: 'daemonsets' };
export const BUDGETS: Kind = { apiVersion: 'policy/v1', kind: 'PodDisruptionBudget', resource: 'poddisruptionbudgets' };

export const MACHINE_LABEL = 'scalesafe.dev/machine';
export const POOL_LABEL = 'scalesafe.dev/pool';
/** Pods choose their nodes by this label. Pools that share its value can stand in for each other. */
export const SERVES_LABEL = 'scalesafe.dev/serves';
export const LOAD_LABEL = 'scalesafe.dev/load';
export const ZONE_LABEL = 'topology.kubernetes.io/zone';

export interface Condition {
  type: string;
  status: string;
  reason?: string;
  lastTransitionTime?: string;
}

export interface Taint {
  key: string;
  value?: string;
  effect: string;
  timeAdded?: string;
}

export interface Toleration {
  key?: string;
  operator?: string;
  value?: string;
  effect?: string;
  tolerationSeconds?: number;
}

export interface Node extends KubeObject {
  spec?: { providerID?: string; unschedulable?: boolean; taints?: Taint[] };
  status?: { conditions?: Condition[]; allocatable?: { cpu?: Quantity; memory?: Quantity; pods?: Quantity } };
}

export interface Pod extends KubeObject {
  spec: {
    nodeName?: string;
    nodeSelector?: Record<string, string>;
    tolerations?: Toleration[];
    terminationGracePeriodSeconds?: number;
    containers: { name?: string; image?: string; resources?: { requests?: { cpu?: Quantity; memory?: Quantity } } }[];
  };
  status?: { phase?: string; startTime?: string; conditions?: Condition[] };
}

export interface ReplicaSet extends KubeObject {
  spec?: { replicas?: number };
}

export interface Budget extends KubeObject {
  spec?: { selector?: LabelSelector; maxUnavailable?: number | string; minAvailable?: number | string };
  status?: {
    observedGeneration?: number;
    disruptionsAllowed?: number;
    currentHealthy?: number;
    desiredHealthy?: number;
    expectedPods?: number;
    conditions?: Condition[];
  };
}

/**
 * The kinds of pod. `pinned` has no owner, so nothing would replace it. `movable` belongs to a ReplicaSet, and
 * `protected` does too but is annotated against eviction. `daemon` belongs to a DaemonSet.
 */
export const LOADS = ['pinned', 'movable', 'daemon', 'protected'] as const;
export type Load = (typeof LOADS)[number];

export function loadOf({ metadata }: Pod): Load {
  const owner = metadata.ownerReferences?.[0]?.kind;
  if (owner === undefined) return 'pinned';
  if (owner === 'DaemonSet') return 'daemon';
  return metadata.labels?.[LOAD_LABEL] === 'protected' ? 'protected' : 'movable';
}

export function requestsOf(pod: Pod): Resources {
  const total = { cpu: 0, memory: 0 };
  for (const container of pod.spec.containers) {
    const { cpu, memory } = resourcesOf(container.resources?.requests);
    total.cpu += cpu;
    total.memory += memory;
  }
  return total;
}

type WithConditions = Partial<KubeObject> & { status?: { conditions?: Condition[] } };

export const conditionOf = (object: WithConditions | undefined, type: string): Condition | undefined =>
  object?.status?.conditions?.find((condition) => condition.type === type);

/** Whether a Node or a pod is Ready. */
export const isReady = (object: WithConditions): boolean => conditionOf(object, 'Ready')?.status === 'True';

/** The object's conditions with these put in. One whose status stays the same keeps the time of its last transition. */
export function withConditions(object: WithConditions | undefined, changed: Condition[], now: string): Condition[] {
  const others = object?.status?.conditions?.filter(({ type }) => !changed.some((one) => one.type === type)) ?? [];
  const stamped = changed.map((condition) => {
    const old = conditionOf(object, condition.type);
    return { ...condition, lastTransitionTime: (old?.status === condition.status && old.lastTransitionTime) || now };
  });
  return [...others, ...stamped];
}

/** The taints that keep new pods away, as opposed to those that only ask them to. */
export function hardTaints(node: Node): Taint[] {
  return node.spec?.taints?.filter(({ effect }) => effect !== 'PreferNoSchedule') ?? [];
}
