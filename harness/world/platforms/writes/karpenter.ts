import { NODES } from '../../../../fakes/kubernetes/actors/objects.ts';
import type { ObjectCache } from '../../../../fakes/kubernetes/object-cache.ts';
import type { WriteRule } from '../../gateway/writes/rule.ts';
import { collectionsOf, FINALIZER, NODE_POOL_LABEL } from '../karpenter/objects.ts';

/** What Karpenter notes on objects under its own domains. Nobody else acts on these, but a scheduler on labels. */
const NOTES = ['karpenter.sh', 'karpenter.k8s.aws', 'compatibility.karpenter.k8s.aws', 'topology.k8s.aws'].flatMap(
  (domain) => [`metadata.labels[${domain}/*]`, `metadata.annotations[${domain}/*]`],
);

/** The spec of a NodePool and of an EC2NodeClass is the operator's. A NodeClaim is the provisioner's own record. */
export function karpenterWrites(objectCache: ObjectCache): WriteRule[] {
  const { nodePools, nodeClaims, nodeClasses } = collectionsOf(objectCache);
  // A pool that has been deleted stays in this set, because its claims outlive it.
  const pools = new Set<string | undefined>();
  nodePools.subscribe((_pool, _previous, name) => void pools.add(name));
  return [
    { on: nodePools, fields: ['status', 'metadata.annotations[karpenter.sh/nodepool-hash*]'] },
    {
      on: nodeClasses,
      fields: [
        'status',
        'metadata.annotations[karpenter.k8s.aws/ec2nodeclass-hash*]',
        'metadata.finalizers[karpenter.k8s.aws/termination]',
      ],
    },
    {
      on: nodeClaims,
      verbs: ['create', 'delete'],
      fields: ['status', 'metadata.labels', 'metadata.annotations', `metadata.finalizers[${FINALIZER}]`],
      whyNotPlayed: ({ metadata: { labels } }) =>
        pools.has(labels?.[NODE_POOL_LABEL]) ? undefined : `whose label ${NODE_POOL_LABEL} names no pool`,
      garbageCollected: true,
    },
    {
      on: objectCache.of(NODES),
      fields: [`metadata.finalizers[${FINALIZER}]`, 'metadata.ownerReferences'],
      garbageCollected: true,
    },
    // A note that the operator or the kubelet has put on a Node, such as `do-not-disrupt`, is not the provisioner's to change.
    { on: objectCache.of(NODES), fields: NOTES, when: ({ before }) => before === undefined },
  ];
}
