import { hardTaints, NODES, type Node, PODS } from '../../../../fakes/kubernetes/actors/objects.ts';
import type { ObjectCache } from '../../../../fakes/kubernetes/object-cache.ts';
import type { WriteRule } from './rule.ts';

/** The writes that the kubelet, the scheduler and the workloads answer, on every platform and for every role. */
export function nodeAndPodRules(objectCache: ObjectCache): WriteRule[] {
  const nodes = objectCache.of(NODES);
  return [
    { on: objectCache.of(PODS), verbs: ['evict', 'delete'] },
    { on: nodes, verbs: ['delete'], fields: ['spec.unschedulable', 'spec.taints'] },
    // Only an autoscaler reads these. A machine controller writes one to keep the autoscaler away during a rollout.
    { on: nodes, fields: ['metadata.annotations[cluster-autoscaler.kubernetes.io/*]'] },
    // The world has no load balancers, so this label is accepted only as part of taking a Node out of service.
    {
      on: nodes,
      fields: ['metadata.labels[node.kubernetes.io/exclude-from-external-load-balancers]'],
      when: ({ after }, node: Node) =>
        after === undefined || node.spec?.unschedulable === true || hardTaints(node).length > 0,
    },
  ];
}
