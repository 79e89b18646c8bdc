import { STATUS_CODES } from 'node:http';
import type { Kubelet } from '../../../fakes/kubernetes/actors/kubelet.ts';
import { NODES, type Node, PODS, type Pod } from '../../../fakes/kubernetes/actors/objects.ts';
import type { ApiServer, KubeObject } from '../../../fakes/kubernetes/api.ts';
import type { ObjectCache } from '../../../fakes/kubernetes/object-cache.ts';
import { listAt, textAt, valueAt } from '../../../fakes/kubernetes/server/json.ts';
import { isAimedAt, isDelete, parseTarget, type Target } from '../../../fakes/kubernetes/target.ts';
import type { RequestName } from '../../model/request-names.ts';
import type { Backend, Call, Naming } from './call.ts';
import { nodeAndPodRules } from './writes/node-and-pod-rules.ts';
import { proposalOf } from './writes/proposal.ts';
import { gracePeriodOf, isDryRun, objectNamesOf } from './writes/request-body.ts';
import { reviewWrites } from './writes/review.ts';
import type { WriteRule } from './writes/rule.ts';

/** Names a request for one kind of object, and finds its pool and machine. It returns nothing for other kinds. */
export type ObjectNamer = (
  target: Target,
  call: Call,
) => Pick<Naming, 'names' | 'pool' | 'machine' | 'machines'> | undefined;

const REASONS: Record<number, string> = {
  403: 'Forbidden',
  409: 'Conflict',
  429: 'TooManyRequests',
  503: 'ServiceUnavailable',
  504: 'Timeout',
};

/** A GET of one of these opens a connection into a pod or a Node, through which a client could do anything. */
const TUNNELS = /^(exec|attach|portforward|proxy)(\/|$)/;
const SAFE_METHODS = new Set(['GET', 'HEAD', 'OPTIONS']);

export const isRead = ({ verb, subresource }: Target) =>
  (verb === 'get' || verb === 'list' || verb === 'watch') && !TUNNELS.test(`${subresource}`);

export function nameKubernetesCall(call: Call, namer: ObjectNamer): Naming {
  const target = parseTarget(call.method, call.url);
  if (!target) return { names: [SAFE_METHODS.has(call.method) ? 'read' : 'write'] };
  // A dry run would do nothing, so a fault that waits for the real write must not be used up by it.
  const known = !isRead(target) && isDryRun(target, call) ? undefined : namer(target, call);
  const object = [target.resource, target.name, target.subresource].filter(Boolean).join('/');
  return {
    ...known,
    names: [...(known?.names ?? []), isRead(target) ? 'read' : 'write'],
    summary: `${target.verb === 'watch' ? 'WATCH' : call.method} ${object}`,
    watch: target.verb === 'watch',
    secret: target.resource === 'secrets' || call.headers.get('content-type')?.includes('protobuf'),
  };
}

export function kubernetesError(code: number): Response {
  const message = `${STATUS_CODES[code]} (a fault of the scenario)`;
  const reason = REASONS[code] ?? 'InternalError';
  return Response.json(
    { kind: 'Status', apiVersion: 'v1', metadata: {}, status: 'Failure', message, reason, code },
    { status: code },
  );
}

interface ClusterOptions {
  api: ApiServer;
  objectCache: ObjectCache;
  kubelet: Pick<Kubelet, 'machineOf'>;
  /** Names the requests for the platform's own objects. */
  namer?: ObjectNamer;
  /** The writes to the platform's own objects that it plays. */
  writes?: readonly WriteRule[];
  /** The controller's own CustomResourceDefinitions. */
  definitions?: readonly KubeObject[];
}

/** Puts the cluster behind the gateway. */
export function clusterBackend({
  api,
  objectCache,
  kubelet,
  namer,
  writes = [],
  definitions,
}: ClusterOptions): Backend {
  const nameCore: ObjectNamer = (target, call) => {
    if (isAimedAt(target, NODES)) {
      const nodes = objectCache.of<Node>(NODES);
      const machines = objectNamesOf(target, call, nodes).map(kubelet.machineOf);
      return { names: nodeRequestNames(target, call, nodes.get(`${target.name}`)), ...aboutMachines(machines) };
    }
    if (isElectionLease(target)) return { names: [isRead(target) ? 'lease.read' : 'lease.write'] };
    if (!isAimedAt(target, PODS)) return undefined;
    const pods = objectCache.of<Pod>(PODS);
    const nodes = objectNamesOf(target, call, pods).flatMap((pod) => pods.get(pod)?.spec.nodeName ?? []);
    return { names: podRequestNames(target), ...aboutMachines(nodes.map(kubelet.machineOf)) };
  };

  return {
    fetch: (request) => api.fetch(request),
    answer: api.answer,
    name: (call) => nameKubernetesCall(call, (target) => nameCore(target, call) ?? namer?.(target, call)),
    refuse: kubernetesError,
    review: reviewWrites([...nodeAndPodRules(objectCache), ...writes], definitions),
    async absorb(call, response) {
      const target = parseTarget(call.method, call.url);
      if (!target || !objectCache.find(target)) return response;
      // Only the reply tells the name that the server gave to a new object.
      const isNew =
        target.name === undefined && target.verb === 'create' && response.headers.get('content-type')?.includes('json');
      const createdName = isNew ? ((await response.clone().json()) as KubeObject).metadata?.name : undefined;
      await objectCache.absorb({ ...target, gracePeriodSeconds: gracePeriodOf(target, call) }, createdName);
      return response;
    },
  };
}

const isElectionLease = ({ group, resource, namespace }: Target) =>
  group === 'coordination.k8s.io' && resource === 'leases' && namespace !== 'kube-node-lease';

export function aboutMachines(names: string[]): Pick<Naming, 'machine' | 'machines'> {
  const machines = [...new Set(names)];
  return { machine: machines[0], ...(machines.length > 1 && { machines }) };
}

function nodeRequestNames(target: Target, call: Call, current: Node | undefined): RequestName[] {
  if (isRead(target)) return ['node.read'];
  const proposed = current && proposalOf(target, call, current);
  const closes = proposed && barriersOf(proposed).some((barrier) => !barriersOf(current).includes(barrier));
  return closes ? ['node.cordon', 'node.write'] : ['node.write'];
}

/** All that keeps new pods off a Node. The Node may come from a request's body, so no field's type is trusted. */
function barriersOf(node: KubeObject): string[] {
  const taints = listAt(node, 'spec.taints').map((taint) => `${textAt(taint, 'key')}:${textAt(taint, 'effect')}`);
  return [
    ...taints.filter((taint) => !taint.endsWith(':PreferNoSchedule')),
    ...(valueAt(node, 'spec.unschedulable') ? ['cordon'] : []),
  ];
}

function podRequestNames(target: Target): RequestName[] {
  if (isRead(target)) return ['pod.read'];
  if (target.subresource === 'eviction') return ['pod.evict', 'pod.eviction'];
  return isDelete(target) ? ['pod.delete', 'pod.evict'] : [];
}
