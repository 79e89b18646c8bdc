import type { V1Pod, V1Toleration } from '@kubernetes/client-node';
import { parseResources, plus, type Resources } from './resources.ts';

const SAFE_TO_EVICT = 'cluster-autoscaler.kubernetes.io/safe-to-evict';
const ONE_SLOT = parseResources({ pods: '1' });

export interface Pod {
  uid: string;
  namespace: string;
  name: string;
  nodeName?: string;
  /**
   * A `pinned` pod keeps its node, because nothing would replace it or because it is annotated against eviction. A
   * `movable` one is evicted, and a `daemon` goes down with the node.
   */
  kind: 'pinned' | 'movable' | 'terminating' | 'daemon';
  unschedulable: boolean;
  requests: Resources;
  labels: Record<string, string>;
  nodeSelector: Record<string, string>;
  tolerations: V1Toleration[];
}

function kindOf({ metadata }: V1Pod): Pod['kind'] {
  const controller = metadata?.ownerReferences?.find((owner) => owner.controller);
  if (controller?.kind === 'DaemonSet' || controller?.kind === 'Node') return 'daemon';
  if (metadata?.deletionTimestamp) return 'terminating';
  return !controller || metadata?.annotations?.[SAFE_TO_EVICT] === 'false' ? 'pinned' : 'movable';
}

function parsePod(pod: V1Pod): Pod {
  const { metadata, spec, status } = pod;
  const scheduled = status?.conditions?.find(({ type }) => type === 'PodScheduled');
  return {
    uid: metadata?.uid ?? '',
    namespace: metadata?.namespace ?? '',
    name: metadata?.name ?? '',
    nodeName: spec?.nodeName,
    kind: kindOf(pod),
    unschedulable: !spec?.nodeName && scheduled?.status === 'False' && scheduled.reason === 'Unschedulable',
    requests: (spec?.containers ?? [])
      .map(({ resources }) => parseResources(resources?.requests))
      .reduce(plus, ONE_SLOT),
    labels: metadata?.labels ?? {},
    nodeSelector: spec?.nodeSelector ?? {},
    tolerations: spec?.tolerations ?? [],
  };
}

/** A list that has not changed gives the very same objects again, and most lists have not. */
const parsed = new WeakMap<V1Pod, Pod>();

/** Leaves out pods that have run to their end. Callers must not change the pods. */
export function parsePods(sources: V1Pod[]): Pod[] {
  return sources
    .filter(({ status }) => status?.phase !== 'Succeeded' && status?.phase !== 'Failed')
    .map((source) => parsed.get(source) ?? (parsed.set(source, parsePod(source)).get(source) as Pod));
}

export function podsByNode(pods: Pod[]): Map<string, Pod[]> {
  const byNode = new Map<string, Pod[]>();
  for (const pod of pods) {
    if (!pod.nodeName) continue;
    const neighbours = byNode.get(pod.nodeName);
    if (neighbours) neighbours.push(pod);
    else byNode.set(pod.nodeName, [pod]);
  }
  return byNode;
}
