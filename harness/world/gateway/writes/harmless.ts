import type { KubeObject } from '../../../../fakes/kubernetes/api.ts';
import type { Target } from '../../../../fakes/kubernetes/target.ts';
import { isReserved } from '../../platforms/writes/reserved-domains.ts';
import type { Change } from '../call.ts';

// The writes that could affect no machine and no pod in production either. docs/writes.md lists them for users.

const EVENTS = new Set(['/events', 'events.k8s.io/events']);
/** Everything in these groups is a question about identity or permission, and nothing is stored. */
const REVIEW_GROUPS = new Set(['authentication.k8s.io', 'authorization.k8s.io']);
/** Controllers keep their locks and their status in these. The world makes none, so they are the controller's own. */
const STATE = new Set(['coordination.k8s.io/leases', '/configmaps', '/endpoints']);
/** The exceptions: objects of those kinds that a production cluster depends on, though the world lacks them. */
const CLUSTER_STATE =
  /^(kube-(scheduler|controller-manager|proxy|dns|root-ca\.crt)|cloud-controller-manager|kubernetes|coredns|aws-auth|cluster-info|kubeadm-config|kubelet-config|extension-apiserver-authentication)$/;
const NODE_HEARTBEATS = 'kube-node-lease';

const GARBAGE_COLLECTOR_FINALIZERS = new Set(['orphan', 'foregroundDeletion']);

export function isEventOrReview({ group, resource }: Target): boolean {
  return EVENTS.has(`${group}/${resource}`) || REVIEW_GROUPS.has(group);
}

/** `name` is the name of the object, which for a create is in the body and not in the target. */
export function isOwnState({ verb, group, resource, namespace }: Target, name: string | undefined): boolean {
  if (!STATE.has(`${group}/${resource}`) || verb === 'deletecollection') return false;
  return namespace !== NODE_HEARTBEATS && !CLUSTER_STATE.test(`${name}`);
}

/** Whether a kind is defined by the controller's own CRDs, outside the machine APIs, so that only it acts on them. */
export function isOwnKind({ group, resource }: Target, definitions: readonly KubeObject[]): boolean {
  return !isReserved(group) && definitions.some(({ metadata }) => metadata.name === `${resource}.${group}`);
}

/**
 * Returns the test for a controller's own labels, annotations and finalizers: those that it has added itself, under a
 * name that means nothing to the platform. The test remembers each addition, so that its later removal passes too.
 */
export function trackOwnMetadata(): (object: KubeObject, change: Change) => boolean {
  const added = new Set<string>();
  return ({ metadata: { uid } }, { path, before }) => {
    const key = /^metadata\.(?:labels|annotations|finalizers)\[(.*)\]$/.exec(path)?.[1];
    if (key === undefined || isReserved(key) || GARBAGE_COLLECTOR_FINALIZERS.has(key)) return false;
    // Gardener acts on plain labels, such as `force-deletion` and `freeze`, so a label needs a domain to be one's own.
    if (path.startsWith('metadata.labels') && !key.includes('/')) return false;
    if (before === undefined) added.add(`${uid} ${path}`);
    return added.has(`${uid} ${path}`);
  };
}
