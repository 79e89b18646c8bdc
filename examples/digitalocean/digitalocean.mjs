// DigitalOcean Kubernetes node pools, as far as cluster-autoscaler uses them.
// The paths, fields and statuses are those of https://github.com/digitalocean/openapi and of its Go client, godo.
// What neither of them says is marked "Assumed".
import { definePlatform, HttpResponse, http } from 'scalesafe/platform';

const CLUSTER_ID = '00000000-0000-4000-8000-000000000001';
const CLUSTER = `/v2/kubernetes/clusters/${CLUSTER_ID}`;
const TOKEN = 'scalesafe-dummy-token';
const SIZE = 's-4vcpu-16gb-amd';
const STATES = { pending: 'provisioning', running: 'running', terminating: 'deleting' };
const ERRORS = { 401: 'unauthorized', 404: 'not_found', 422: 'unprocessable_entity', 429: 'too_many_requests' };

const refuse = (status, message = 'The request failed.') =>
  HttpResponse.json({ id: ERRORS[status] ?? 'server_error', message }, { status });

/** The `count` that a body asks for, if any. Anything that is not a size gives NaN. */
function countIn(body) {
  try {
    const { count } = JSON.parse(body);
    return count === undefined || (Number.isInteger(count) && count >= 0) ? count : Number.NaN;
  } catch {
    return Number.NaN;
  }
}

export default definePlatform({
  name: 'digitalocean',
  features: ['targeted-delete', 'async-launch', 'scale-from-zero'],
  // Assumed: deleting a node that is already being deleted changes nothing. Set this to try the other answer.
  options: { decrementsDeleting: false },

  serve({ cloud, options }) {
    // The real ids of pools and nodes are UUIDs. Clients treat them as opaque, so the cloud's own will do.
    const droplets = new Map();
    const dropletOf = ({ id }) => droplets.get(id) ?? droplets.set(id, `${200_000_000 + droplets.size}`).get(id);

    const describeNode = (instance) => ({
      id: instance.id,
      name: instance.name,
      status: { state: STATES[instance.state] },
      droplet_id: dropletOf(instance),
      created_at: new Date(instance.launchedAt).toISOString(),
    });

    // A node is listed before it has a Droplet. Assumed: it stays so for as long as there is no capacity.
    function awaitedNodes(group) {
      const live = [...group.instances.values()].filter(({ state }) => state !== 'terminating');
      return Array.from({ length: group.desired - live.length }, (_, index) => ({
        id: `${group.name}-awaited-${index}`,
        status: { state: 'provisioning' },
        droplet_id: '',
      }));
    }

    const describePool = (group) => ({
      id: group.name,
      name: group.name,
      size: SIZE,
      count: group.desired,
      auto_scale: true,
      min_nodes: group.min,
      max_nodes: group.max,
      nodes: [...[...group.instances.values()].map(describeNode), ...awaitedNodes(group)],
    });

    function describeTemplate({ name, template: { cpu, memoryMi, labels, taints } }) {
      const capacity = { cpu: Math.floor(cpu), memory: `${Math.floor(memoryMi)}Mi`, pods: 110 };
      return {
        cluster_uuid: CLUSTER_ID,
        name,
        slug: SIZE,
        labels,
        taints: taints.map(({ key, value = '', effect }) => `${key}=${value}:${effect}`),
        capacity,
        allocatable: capacity,
      };
    }

    return {
      handlers: [
        http.all('*', ({ request }) => {
          if (request.headers.get('authorization') !== `Bearer ${TOKEN}`) return refuse(401);
        }),

        http.get(`*${CLUSTER}/node_pools`, () => HttpResponse.json({ node_pools: cloud.groups().map(describePool) })),

        // Newer releases ask for this in every loop, to be able to scale a pool from zero.
        http.get(`*${CLUSTER}/node_pools_template/:pool`, ({ params: { pool } }) => {
          if (!cloud.group(pool)) return refuse(404);
          return HttpResponse.json({ template: describeTemplate(cloud.group(pool)) });
        }),

        // Assumed: any count is accepted, even outside the pool's limits, and the platform picks who goes.
        http.put(`*${CLUSTER}/node_pools/:pool`, async ({ params: { pool }, request }) => {
          const count = countIn(await request.text());
          if (!cloud.group(pool)) return refuse(404);
          if (Number.isNaN(count)) return refuse(422, 'The count is not valid.');
          cloud.update(pool, { desired: count });
          return HttpResponse.json({ node_pool: describePool(cloud.group(pool)) }, { status: 202 });
        }),

        // The real API drains the node first. This one does not, so the controller gets no credit for that.
        // Assumed: `count` falls with the reply, which is what cluster-autoscaler's own cache takes it to do.
        http.delete(`*${CLUSTER}/node_pools/:pool/nodes/:node`, ({ params: { pool, node }, request }) => {
          const instance = cloud.instance(node);
          if (instance?.group !== pool) return refuse(404);
          const decrement = new URL(request.url).searchParams.get('replace') !== '1';
          if (instance.state !== 'terminating') cloud.terminate(node, { decrement });
          else if (decrement && options.decrementsDeleting)
            cloud.update(pool, { desired: Math.max(0, cloud.group(pool).desired - 1) });
          return new HttpResponse(null, { status: 202 });
        }),
      ],

      name({ method, url, body }) {
        const path = url.pathname.replace(`${CLUSTER}/`, '');
        const [collection, group, , instance] = path.split('/');
        const named = (...names) => ({ names, group, instance, summary: `${method} ${path}` });
        if (method === 'GET') return collection === 'node_pools' ? named('pool.read', 'machine.read') : named('read');
        if (method === 'DELETE' && instance)
          return url.searchParams.get('replace') === '1'
            ? named('machine.delete')
            : named('machine.delete', 'pool.lower');
        if (method !== 'PUT') return named('write');
        const change = countIn(body) - cloud.group(group)?.desired;
        return named(change > 0 ? 'pool.raise' : change < 0 ? 'pool.lower' : 'pool.write');
      },

      identify: (instance) => ({
        providerId: `digitalocean://${dropletOf(instance)}`,
        labels: { 'doks.digitalocean.com/node-id': instance.id },
      }),

      variables: (url) => ({ DO_URL: url, DO_TOKEN: TOKEN, DO_CLUSTER_ID: CLUSTER_ID }),
      secrets: [TOKEN],
      refuse: (status) => refuse(status),

      client(send) {
        const headers = { authorization: `Bearer ${TOKEN}` };
        const call = (method, path, body) => send(`${CLUSTER}/node_pools${path}`, { method, headers, body });
        return {
          async read(group) {
            const { node_pools } = await (await call('GET', '')).json();
            const { count, nodes } = node_pools.find(({ name }) => name === group);
            const instances = nodes.map(({ id, status }) => ({ id, running: status.state === 'running' }));
            return { desired: count, instances };
          },
          async template(group) {
            const { capacity, labels } = (await (await call('GET', `_template/${group}`)).json()).template;
            return { cpu: capacity.cpu, memoryMi: Number.parseInt(capacity.memory, 10), labels };
          },
          resize: (group, count) => call('PUT', `/${group}`, JSON.stringify({ count })),
          remove: ({ group, id }) => call('DELETE', `/${group}/nodes/${id}`),
        };
      },
    };
  },
});
