import type { Action } from './action.ts';
import type { Situation } from './dialect.ts';
import { annotation, controllerOf, isReady, type Pod } from './kubernetes/resource.ts';
import type { Machine } from './pool.ts';

function belongsToNode(pod: Pod): boolean {
  return controllerOf(pod)?.kind === 'DaemonSet' || annotation(pod, 'kubernetes.io/config.mirror') !== undefined;
}

/** The pods that must be gone before the machine may be terminated. */
export function podsToDrain({ node, pods }: Machine): Pod[] {
  const finished = (pod: Pod) => pod.status?.phase === 'Succeeded' || pod.status?.phase === 'Failed';
  // Only a kubelet can complete a pod's deletion, so on a dead Node it is no use waiting for that.
  const abandoned = (pod: Pod) => pod.metadata.deletionTimestamp && !isReady(node);
  return pods.filter((pod) => !belongsToNode(pod) && !finished(pod) && !abandoned(pod));
}

/** A pod with this label is left to run to its end, and its machine waits for it. */
export function mayEvict(pod: Pod): boolean {
  return pod.metadata.labels?.['cluster.x-k8s.io/drain'] !== 'wait-completed';
}

/** When the drain of a deleted machine stops waiting for its pods. That is never, unless the operator set a timeout. */
export function drainDeadline({ object, drainTimeoutMs }: Machine): number {
  const { deletionTimestamp } = object.metadata;
  // The timestamp is rounded down to a second, and the pods are owed the whole of the timeout.
  return deletionTimestamp && drainTimeoutMs ? Date.parse(deletionTimestamp) + 1000 + drainTimeoutMs : Infinity;
}

/**
 * Cordons the Node and evicts its pods, which lets the server enforce disruption budgets. `then` follows when a
 * fresh read shows that none is left, or when the drain has timed out.
 */
export function* drain(machine: Machine, { parts, now }: Situation, then?: Action): Iterable<Action> {
  const { node } = machine;
  const pods = parts.podsToDrain(machine);
  if (node && !node.spec.unschedulable) {
    const body = { spec: { unschedulable: true } };
    return yield { verb: 'patch', collection: 'nodes', object: node, body, why: 'cordon' };
  }
  for (const object of pods.filter(parts.mayEvict)) {
    if (!object.metadata.deletionTimestamp) yield { verb: 'evict', collection: 'pods', object, why: 'evict' };
  }
  const isOver = pods.length === 0 || now >= parts.drainDeadline(machine);
  if (then && isOver) yield { ...then, confirm: ['machines', 'nodes', 'pods'] };
}
