const RESERVED =
  /^([^/]*\.)?(kubernetes\.io|k8s\.io|x-k8s\.io|sapcloud\.io|gardener\.cloud|cattle\.io|karpenter\.sh|k8s\.aws)(\/|$)/;

/**
 * Whether Kubernetes or a machine API gives meaning to this API group, or to a label, annotation or finalizer of this
 * name. It holds on every platform, because a production cluster may run any of those APIs beside the one under test.
 */
export const isReserved = (name: string): boolean => RESERVED.test(name);
