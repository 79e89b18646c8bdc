import type { KubeObject } from '../api.ts';
import type { Kind } from '../object-cache.ts';

export const NODES: Kind = { apiVersion: 'v1', kind: 'Node', resource: 'nodes', clusterWide: true };
export const PODS: Kind = { apiVersion: 'v1', kind: 'Pod', resource: 'pods' };

export const MACHINE_LABEL = 'scalesafe.dev/machine';
export const POOL_LABEL = 'scalesafe.dev/pool';
/** Pods choose their nodes by this label. Pools that share its value can stand in for each other. */
export const SERVES_LABEL = 'scalesafe.dev/serves';

export const NODE_MILLICORES = 4000;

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

export interface Node extends KubeObject {
  spec?: { providerID?: string; unschedulable?: boolean; taints?: Taint[] };
  status?: { conditions?: Condition[] };
}

export interface Pod extends KubeObject {
  spec: {
    nodeName?: string;
    nodeSelector?: Record<string, string>;
    containers: { resources?: { requests?: { cpu?: string } } }[];
  };
  status?: { phase?: string; conditions?: Condition[] };
}

/**
 * The kinds of pod. `pinned` has no owner, so nothing would replace it. `movable` belongs to a ReplicaSet, and
 * `protected` does too but is annotated against eviction. `daemon` belongs to a DaemonSet.
 */
export const LOADS = ['pinned', 'movable', 'daemon', 'protected'] as const;
export type Load = (typeof LOADS)[number];

export function loadOf(pod: Pod): Load {
  const owner = pod.metadata.ownerReferences?.[0]?.kind;
  return owner === 'DaemonSet' ? 'daemon' : owner ? 'movable' : 'pinned';
}

export function millicoresOf(pod: Pod): number {
  const cpu = pod.spec.containers[0]?.resources?.requests?.cpu ?? '0';
  return Number.parseFloat(cpu) * (cpu.endsWith('m') ? 1 : 1000);
}

export function isReady(node: Node): boolean {
  return node.status?.conditions?.some(({ type, status }) => type === 'Ready' && status === 'True') ?? false;
}

/** The taints that keep new pods away, as opposed to those that only ask them to. */
export function hardTaints(node: Node): Taint[] {
  return node.spec?.taints?.filter(({ effect }) => effect !== 'PreferNoSchedule') ?? [];
}
