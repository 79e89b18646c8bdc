import type { V1Node, V1Taint } from '@kubernetes/client-node';
import type { Kubernetes } from './kubernetes.ts';
import type { Pod } from './pod.ts';
import { parseResources, type Resources } from './resources.ts';

const DELETION_TAINT = 'ToBeDeletedByClusterAutoscaler';
const SCALE_DOWN_DISABLED = 'cluster-autoscaler.kubernetes.io/scale-down-disabled';

export interface Node {
  name: string;
  providerId?: string;
  labels: Record<string, string>;
  allocatable: Resources;
  pods: Pod[];
  ready: boolean;
  cordoned: boolean;
  /** An operator's taint keeps pods away. Tolerations are not considered, so nothing is planned onto such a node. */
  dedicated: boolean;
  scaleDownDisabled: boolean;
  /** When the deletion taint was set, in milliseconds. The taint is the durable record that a removal has begun. */
  taintedAt?: number;
  source: V1Node;
}

export function parseNode(source: V1Node, pods: ReadonlyMap<string, Pod[]>): Node {
  const { metadata, spec, status } = source;
  const name = metadata?.name ?? '';
  const taints = (spec?.taints ?? []).filter(({ effect }) => effect !== 'PreferNoSchedule');
  const deletion = taints.find(({ key }) => key === DELETION_TAINT);
  const reportsReady = status?.conditions?.find(({ type }) => type === 'Ready')?.status === 'True';
  return {
    name,
    providerId: spec?.providerID,
    labels: metadata?.labels ?? {},
    allocatable: parseResources(status?.allocatable),
    pods: pods.get(name) ?? [],
    ready: reportsReady && !taints.some(({ key }) => key === 'node.kubernetes.io/not-ready'),
    cordoned: spec?.unschedulable === true,
    dedicated: taints.some(({ key }) => key !== DELETION_TAINT && !key.startsWith('node.kubernetes.io/')),
    scaleDownDisabled: metadata?.annotations?.[SCALE_DOWN_DISABLED] === 'true',
    taintedAt: deletion && Number(deletion.value) * 1000,
    source,
  };
}

export function isTainted(node: Node | undefined): boolean {
  return node?.taintedAt !== undefined;
}

/** The write carries the version that was read. If the Node has changed since, it fails and the next loop decides anew. */
async function setDeletionTaint(kubernetes: Kubernetes, node: Node, wanted: V1Taint[]) {
  const { spec } = node.source;
  const taints = [...(spec?.taints ?? []).filter(({ key }) => key !== DELETION_TAINT), ...wanted];
  node.source = await kubernetes.replaceNode(node.name, { ...node.source, spec: { ...spec, taints } });
}

export async function taint(kubernetes: Kubernetes, node: Node, now: number): Promise<void> {
  const value = String(Math.floor(now / 1000));
  await setDeletionTaint(kubernetes, node, [{ key: DELETION_TAINT, value, effect: 'NoSchedule' }]);
  node.taintedAt = now;
}

export async function untaint(kubernetes: Kubernetes, node: Node): Promise<void> {
  await setDeletionTaint(kubernetes, node, []);
  node.taintedAt = undefined;
}
