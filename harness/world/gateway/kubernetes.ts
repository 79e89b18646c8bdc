import { STATUS_CODES } from 'node:http';
import type { Kubelet } from '../../../fakes/kubernetes/actors/kubelet.ts';
import { PODS, type Pod } from '../../../fakes/kubernetes/actors/objects.ts';
import type { ApiServer, KubeObject } from '../../../fakes/kubernetes/api.ts';
import type { ObjectCache } from '../../../fakes/kubernetes/object-cache.ts';
import { parseTarget, type Target } from '../../../fakes/kubernetes/target.ts';
import type { Backend, Call, Naming } from './call.ts';

/** Names a request for one kind of object, and finds its pool and machine. It returns nothing for other kinds. */
export type ObjectNamer = (target: Target, call: Call) => Pick<Naming, 'names' | 'pool' | 'machine'> | undefined;

const REASONS: Record<number, string> = {
  403: 'Forbidden',
  409: 'Conflict',
  429: 'TooManyRequests',
  503: 'ServiceUnavailable',
  504: 'Timeout',
};

export const isRead = ({ verb }: Target) => verb === 'get' || verb === 'list' || verb === 'watch';

export function nameKubernetesCall(call: Call, namer: ObjectNamer): Naming {
  const target = parseTarget(call.method, call.url);
  if (!target) return { names: [call.method === 'GET' ? 'read' : 'write'] };
  const known = namer(target, call);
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

/** Puts the cluster behind the gateway. Requests for the platform's own objects are named by its `namer`. */
export function clusterBackend(options: {
  api: ApiServer;
  objectCache: ObjectCache;
  kubelet: Kubelet;
  namer?: ObjectNamer;
}): Backend {
  const { api, objectCache, kubelet, namer } = options;

  const nameCore: ObjectNamer = (target) => {
    const { group, resource, name, verb, subresource } = target;
    if (group !== '' || (resource !== 'nodes' && resource !== 'pods')) return undefined;
    const node = resource === 'nodes' ? name : objectCache.of<Pod>(PODS).get(name ?? '')?.spec.nodeName;
    const machine = node && kubelet.machineOf(node);
    if (resource === 'nodes') return { names: [isRead(target) ? 'node.read' : 'node.write'], machine };
    const evicts = verb === 'delete' || subresource === 'eviction';
    return { names: isRead(target) ? ['pod.read'] : evicts ? ['pod.evict'] : [], machine };
  };

  return {
    fetch: (request) => api.fetch(request),
    name: (call) => nameKubernetesCall(call, (target) => nameCore(target, call) ?? namer?.(target, call)),
    refuse: kubernetesError,
    async absorb({ method, url }, response) {
      const target = parseTarget(method, url);
      if (!target || !objectCache.find(target)) return response;
      // Only the reply tells the name that the server gave to a new object.
      const isNew =
        target.name === undefined && target.verb === 'create' && response.headers.get('content-type')?.includes('json');
      const text = isNew ? await response.text() : undefined;
      await objectCache.absorb(target, text && (JSON.parse(text) as KubeObject).metadata?.name);
      return text === undefined ? response : new Response(text, response);
    },
  };
}
