import type { V1Node, V1Taint } from '@kubernetes/client-node';
import type { Kubernetes } from './kubernetes.ts';
import type { Pod } from './pod.ts';
import { parseResources, type Resources } from './resources.ts';
import { hardTaints, type Taint } from './taints.ts';

export const DELETION_TAINT = 'ToBeDeletedByClusterAutoscaler';
const SCALE_DOWN_DISABLED = 'cluster-autoscaler.kubernetes.io/scale-down-disabled';
const UNREADY_TAINTS = ['node.kubernetes.io/not-ready', 'node.kubernetes.io/unreachable'];
const STARTUP_MS = 5 * 60_000;

export interface Node {
  name: string;
  providerId?: string;
  labels: Record<string, string>;
  allocatable: Resources;
  pods: Pod[];
  ready: boolean;
  cordoned: boolean;
  /** It has registered lately and is not ready yet. An older Node that is not ready is broken. */
  starting: boolean;
  /** The operator's taints. Those that only mirror the Node's state, and the deletion taint, are left out. */
  taints: Taint[];
  scaleDownDisabled: boolean;
  /** When the deletion taint was set, in milliseconds. The taint is the durable record that a removal has begun. */
  taintedAt?: number;
  source: V1Node;
}

export function parseNode(source: V1Node, pods: ReadonlyMap<string, Pod[]>, now: number): Node {
  const { metadata, spec, status } = source;
  const name = metadata?.name ?? '';
  const taints = hardTaints(spec?.taints);
  const deletion = taints.find(({ key }) => key === DELETION_TAINT);
  const reportsReady = status?.conditions?.find(({ type }) => type === 'Ready')?.status === 'True';
  const ready = reportsReady && !taints.some(({ key }) => UNREADY_TAINTS.includes(key));
  return {
    name,
    providerId: spec?.providerID,
    labels: metadata?.labels ?? {},
    allocatable: parseResources(status?.allocatable),
    pods: pods.get(name) ?? [],
    ready,
    starting: !ready && now - Date.parse(`${metadata?.creationTimestamp}`) < STARTUP_MS,
    cordoned: spec?.unschedulable === true,
    taints: taints.filter(({ key }) => key !== DELETION_TAINT && !key.startsWith('node.kubernetes.io/')),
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
