import type { Condition } from '../../../../fakes/kubernetes/actors/objects.ts';
import type { KubeObject } from '../../../../fakes/kubernetes/api.ts';
import type { Kind, ObjectCache } from '../../../../fakes/kubernetes/object-cache.ts';

const kind = (apiVersion: string, name: string, resource: string): Kind => ({
  apiVersion,
  kind: name,
  resource,
  clusterWide: true,
});

export const NODE_POOLS = kind('karpenter.sh/v1', 'NodePool', 'nodepools');
export const NODE_CLAIMS = kind('karpenter.sh/v1', 'NodeClaim', 'nodeclaims');
export const NODE_CLASSES = kind('karpenter.k8s.aws/v1', 'EC2NodeClass', 'ec2nodeclasses');

/** These two are labels of claims and Nodes, and tags of instances. */
export const NODE_POOL_LABEL = 'karpenter.sh/nodepool';
export const NODE_CLASS_LABEL = 'karpenter.k8s.aws/ec2nodeclass';
export const CAPACITY_TYPE_LABEL = 'karpenter.sh/capacity-type';
export const INSTANCE_TYPE_LABEL = 'node.kubernetes.io/instance-type';
/** A pool requires its newest revision of every Node, so a rollout makes the older ones drift. */
export const REVISION_LABEL = 'scalesafe.dev/revision';

export const FINALIZER = 'karpenter.sh/termination';
/** It keeps pods off a new Node until the provisioner has matched that Node with a claim. */
export const STARTUP_TAINT = 'karpenter.sh/unregistered';

export interface NodePool extends KubeObject {
  spec: {
    limits?: { nodes?: string | number; cpu?: string | number };
    template: { metadata?: { labels?: Record<string, string> } };
  };
  status?: { resources?: object };
}

export interface NodeClaim extends KubeObject {
  status?: { providerID?: string; conditions?: Condition[] };
}

export const collectionsOf = (objectCache: ObjectCache) => ({
  nodePools: objectCache.of<NodePool>(NODE_POOLS),
  nodeClaims: objectCache.of<NodeClaim>(NODE_CLAIMS),
  nodeClasses: objectCache.of(NODE_CLASSES),
});

export const revisionOf = (nodePool: NodePool | undefined) =>
  Number(nodePool?.spec.template.metadata?.labels?.[REVISION_LABEL] ?? 1);
