import { hardTaints, NODES, type Node, PODS } from '../../../../fakes/kubernetes/actors/objects.ts';
import type { ObjectCache } from '../../../../fakes/kubernetes/object-cache.ts';
import type { WriteRule } from './rule.ts';

/** The writes that the kubelet, the scheduler and the workloads answer, on every platform and for every role. */
export function nodeAndPodRules(objectCache: ObjectCache): WriteRule[] {
  const nodes = objectCache.of<Node>(NODES);
  const keysOf = (node: Node) => hardTaints(node).map(({ key }) => key);
  const registeredWith = new Map([...nodes.all()].map((node) => [node.metadata.name, keysOf(node)]));
  nodes.subscribe((node, previous, name) => {
    if (node && !previous) registeredWith.set(name, keysOf(node));
  });

  /** A pool's own taints do not take a Node out of service, and those of Kubernetes only follow its state. */
  const isClosed = (node: Node) =>
    node.spec?.unschedulable === true ||
    keysOf(node).some(
      (key) => !key.startsWith('node.kubernetes.io/') && !registeredWith.get(node.metadata.name)?.includes(key),
    );

  return [
    { on: objectCache.of(PODS), verbs: ['evict', 'delete'] },
    {
      on: nodes,
      verbs: ['delete'],
      fields: ['spec.unschedulable', 'spec.taints'],
      // This taint has Kubernetes force-delete stopping pods and detach their volumes, which the world does not play.
      except: ['spec.taints[node.kubernetes.io/out-of-service]'],
    },
    // Only an autoscaler reads these. A machine controller writes one to keep the autoscaler away during a rollout.
    { on: nodes, fields: ['metadata.annotations[cluster-autoscaler.kubernetes.io/*]'] },
    // The world has no load balancers, so this label is accepted only as part of taking a Node out of service.
    {
      on: nodes,
      fields: ['metadata.labels[node.kubernetes.io/exclude-from-external-load-balancers]'],
      onlyWhile: isClosed,
    },
  ];
}
