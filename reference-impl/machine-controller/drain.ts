import type { Action } from './action.ts';
import { annotation, controllerOf, isReady, type Pod } from './kubernetes/resource.ts';
import type { Parts } from './parts.ts';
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

/**
 * Cordons the Node and evicts its pods, which lets the server enforce disruption budgets. `then` follows when a
 * fresh read shows that none is left.
 */
export function* drain(machine: Machine, parts: Parts, then?: Action): Iterable<Action> {
  const { node } = machine;
  if (node && !node.spec.unschedulable) {
    return yield {
      verb: 'patch',
      collection: 'nodes',
      object: node,
      body: { spec: { unschedulable: true } },
      why: 'cordon',
    };
  }
  const pods = parts.podsToDrain(machine);
  for (const object of pods) {
    if (!object.metadata.deletionTimestamp) yield { verb: 'evict', collection: 'pods', object, why: 'evict' };
  }
  if (then && pods.length === 0) yield { ...then, confirm: ['machines', 'nodes', 'pods'] };
}
