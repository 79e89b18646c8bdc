import { timestamp } from '../../time/clock.ts';
import { type Condition, type Node, type Taint, withConditions } from './objects.ts';

/** What all Nodes of a pool have in common. All of the capacity is allocatable. */
export interface NodeTemplate {
  capacity: { cpu: string; memory: string; 'ephemeral-storage': string; pods: string };
  labels: Record<string, string>;
  taints: Taint[];
}

export const PLAIN_NODE: NodeTemplate = {
  capacity: { cpu: '4', memory: '16Gi', 'ephemeral-storage': '100Gi', pods: '110' },
  labels: { 'kubernetes.io/os': 'linux', 'kubernetes.io/arch': 'amd64' },
  taints: [],
};

/** Whether a Node is Ready. It is `unknown` when its kubelet has stopped reporting. */
export type Readiness = boolean | 'unknown';

const HEALTHY = {
  MemoryPressure: 'KubeletHasSufficientMemory',
  DiskPressure: 'KubeletHasNoDiskPressure',
  PIDPressure: 'KubeletHasSufficientPID',
};

/** A Node's conditions. All four are set, because Cluster API reads a missing condition as unknown health. */
export function nodeConditions(node: Node | undefined, ready: Readiness, now: number, since = now): Condition[] {
  const reported = [
    ...Object.entries(HEALTHY).map(([type, reason]) => ({ type, status: 'False', reason })),
    { type: 'Ready', status: ready ? 'True' : 'False', reason: ready ? 'KubeletReady' : 'KubeletNotReady' },
  ];
  const silent = ready === 'unknown' && { status: 'Unknown', reason: 'NodeStatusUnknown' };
  const conditions = reported.map((condition) => ({ ...condition, ...silent, lastHeartbeatTime: timestamp(now) }));
  return withConditions(node, conditions, timestamp(since));
}
