import { seededRandom } from '../../../../fakes/random.ts';
import { createVirtualClock } from '../../../../fakes/time/virtual-clock.ts';
import { must } from '../must.ts';

export const NODES = '/api/v1/nodes';
export const DEFINITIONS = '/apis/apiextensions.k8s.io/v1/customresourcedefinitions';

export const lease = (cluster, definitions = []) =>
  cluster.lease({ clock: createVirtualClock(), random: seededRandom(1), definitions });

export const get = (api, path) => must(api, { method: 'GET', path });
export const create = (api, path, body) => must(api, { method: 'POST', path, body });
export const patch = (api, path, body) =>
  must(api, { method: 'PATCH', path, body, contentType: 'application/merge-patch+json' });
export const names = async (api, path) => (await get(api, path)).items.map(({ metadata }) => metadata.name);
export const statusOf = async (api, method, path, body?) => (await api.call({ method, path, body })).status;

export const podsIn = (namespace) => `/api/v1/namespaces/${namespace}/pods`;

export const node = (name, spec = {}) => ({
  metadata: { name },
  spec,
  status: {
    allocatable: { cpu: '4', memory: '8Gi', pods: '20' },
    conditions: [{ type: 'Ready', status: 'True' }],
  },
});

export const pod = (name, spec = {}, metadata = {}) => ({
  metadata: { name, ...metadata },
  spec: { containers: [{ name: 'main', image: 'none' }], ...spec },
});

export function definition({ group = 'example.com', version = 'v1', kind = 'Widget', scope = 'Namespaced' } = {}) {
  const plural = `${kind.toLowerCase()}s`;
  const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: { group, scope, names: { kind, plural }, versions: [{ name: version, served: true, storage: true, schema }] },
  };
}
