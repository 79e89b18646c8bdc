import type { Kubernetes } from './kubernetes.ts';
import type { Pod } from './pod.ts';
import { hasStatus, unlessMissing } from './send.ts';

export type DrainState = 'empty' | 'draining' | 'refused';

/** Evicts a node's pods. An evicted pod still takes time to stop, so only a later loop can find the node `empty`. */
export async function drain(kubernetes: Kubernetes, pods: Pod[]): Promise<DrainState> {
  if (pods.every((pod) => pod.kind === 'daemon')) return 'empty';
  try {
    for (const pod of pods) {
      if (pod.kind === 'movable') await unlessMissing(kubernetes.evict(pod.namespace, pod.name));
    }
    return 'draining';
  } catch (error) {
    // A disruption budget answers 429.
    if (hasStatus(error, 429)) return 'refused';
    throw error;
  }
}
