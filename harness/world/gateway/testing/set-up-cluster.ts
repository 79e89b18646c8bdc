import { NODES, PODS } from '../../../../fakes/kubernetes/actors/objects.ts';
import { createKubernetes } from '../../../../fakes/kubernetes/create-kubernetes.ts';
import { looseDefinition } from '../../../../fakes/kubernetes/definition.ts';
import { createObjectCache } from '../../../../fakes/kubernetes/object-cache.ts';
import { seededRandom } from '../../../../fakes/random.ts';
import { createVirtualClock } from '../../../../fakes/time/virtual-clock.ts';
import { clusterBackend } from '../kubernetes.ts';
import { setUpGateway } from './set-up-gateway.ts';

export const WIDGETS = { apiVersion: 'example.com/v1', kind: 'Widget', resource: 'widgets' };
export const WIDGET = '/apis/example.com/v1/namespaces/run/widgets';
export const POD = '/api/v1/namespaces/run/pods';
export const NODE = '/api/v1/nodes';

/**
 * The embedded cluster behind a gateway. It holds the machines `a` and `b` with a pod on each, and the Widget `one`.
 * `optionsFor` is given the Widgets, and returns further options for the backend.
 */
export async function setUpCluster(optionsFor = (_widgets) => ({})) {
  const api = createKubernetes({ clock: createVirtualClock(), random: seededRandom(1) });
  const post = (path, body) => api.call({ method: 'POST', path, body });
  await post('/api/v1/namespaces', { metadata: { name: 'run' } });
  await post('/apis/apiextensions.k8s.io/v1/customresourcedefinitions', looseDefinition(WIDGETS, { scale: true }));
  const objectCache = createObjectCache(api, 'run');
  const [nodes, pods, widgets] = [NODES, PODS, WIDGETS].map((kind) => objectCache.of(kind));
  for (const name of ['a', 'b']) {
    await nodes.create({ metadata: { name: `${name}-node`, labels: { 'a.io/tier': name } } });
    const spec = { nodeName: `${name}-node`, containers: [{ name: 'main', image: 'none' }] };
    await pods.create({ metadata: { name: `on-${name}`, labels: { app: name, team: 'web' } }, spec });
  }
  await widgets.create({ metadata: { name: 'one', labels: { 'a.io/pool': 'workers' } }, spec: { replicas: 3 } });

  const kubelet = { machineOf: (node) => node.replace('-node', '') };
  const parts = setUpGateway({
    cluster: clusterBackend({ api, objectCache, kubelet, ...optionsFor(widgets) }),
  });

  /** Sends a request, and returns what the journal says of it. `unmodelled` is the note that bars a pass. */
  async function send(method, path, body?, { type = undefined, role = 'autoscaler' } = {}) {
    const start = parts.recorder.events.length;
    const headers = { 'content-type': `application/${type ?? (method === 'PATCH' ? 'merge-patch+json' : 'json')}` };
    const init = { method, headers, body: typeof body === 'object' ? JSON.stringify(body) : body };
    const response = await parts.gateway.handler(role, 'cluster')(new Request(`http://cluster${path}`, init));
    const [event, ...notes] = parts.recorder.events.slice(start);
    const unmodelled = notes.find(({ after }) => after.unmodelled === 'scaling')?.text;
    return { ...event.request, machine: event.machine, exchange: parts.seen.requests.at(-1), unmodelled, response };
  }
  return { ...parts, send, nodes, pods, widgets };
}
