import type { Kubernetes } from './kubernetes.ts';
import type { Pod } from './pod.ts';
import { hasStatus, unlessMissing } from './send.ts';

const STUCK_MS = 8 * 60_000;

export type DrainState = 'empty' | 'draining' | 'refused';

/** Evicts a node's pods. An evicted pod still takes time to stop, so only a later loop can find the node `empty`. */
export async function drain(kubernetes: Kubernetes, pods: Pod[]): Promise<DrainState> {
  if (pods.every((pod) => pod.kind === 'daemon')) return 'empty';
  let state: DrainState = 'draining';
  for (const pod of pods.filter(({ kind }) => kind === 'movable')) {
    try {
      await unlessMissing(kubernetes.evict(pod.namespace, pod.name));
    } catch (error) {
      // A disruption budget answers 429. The other pods may be under other budgets, so they are still asked.
      if (!hasStatus(error, 429)) throw error;
      state = 'refused';
    }
  }
  return state;
}

/**
 * Whether to give up a drain whose evictions are being refused. `unchangedMs` is the time since a pod last left the
 * node. While a pod is stopping the drain is making progress, however long its grace period is.
 */
export function isStuck(pods: Pod[], unchangedMs: number): boolean {
  return unchangedMs >= STUCK_MS && !pods.some((pod) => pod.kind === 'terminating');
}
