// Hetzner Cloud servers, as far as cluster-autoscaler uses them. Hetzner has no groups: a pool is a label on servers.
// The paths, fields and error codes are those of Hetzner's OpenAPI description and of its Go client, hcloud-go.
// What neither of them says is marked "Assumed".
import { definePlatform, HttpResponse, http } from 'scalesafe/platform';

const TOKEN = 'scalesafe-dummy-token';
const LABEL = 'hcloud/node-group';
const STATUSES = { pending: 'starting', running: 'running', terminating: 'deleting' };
const OUTCOMES = { running: 'running', succeeded: 'success', failed: 'error' };
const ERRORS = { 401: 'unauthorized', 404: 'not_found', 409: 'conflict', 429: 'rate_limit_exceeded', 504: 'timeout' };

const refuse = (status, code = ERRORS[status] ?? 'server_error') =>
  HttpResponse.json({ error: { code, message: 'The request failed.' } }, { status });

function parse(body) {
  try {
    return JSON.parse(body) ?? {};
  } catch {
    return {};
  }
}

const describeAction = ({ id, action, state }) => ({
  id: Number(id),
  command: `${action}_server`,
  status: OUTCOMES[state],
  error: state === 'failed' ? { code: 'action_failed', message: 'Action failed' } : null,
});

// Each pool has a server type of its own, so that any size of machine can be described.
function describeType({ name, template: { cpu, memoryMi } }) {
  return { name, cores: Math.floor(cpu), memory: memoryMi / 1024, architecture: 'x86', prices: [{ location: 'fsn1' }] };
}

export default definePlatform({
  name: 'hetzner',
  features: ['single-servers', 'targeted-delete', 'scale-from-zero', 'operations'],
  // A delete "immediately removes the Server from your account", and yet a server can have the status `deleting`.
  // Assumed: it is no longer listed. Set this to list it until it is gone.
  options: { listsDeleting: false },

  serve({ cloud, options }) {
    // A server's id is a number. `ids` holds the cloud's id for each number that has been given out.
    const ids = [];
    const numberOf = ({ id }) => (ids.includes(id) ? ids.indexOf(id) + 1 : ids.push(id));
    const chosenNames = new Map();
    const nameOf = ({ id, name }) => chosenNames.get(id) ?? name;
    const isListed = (instance) => instance && (options.listsDeleting || instance.state !== 'terminating');
    const servers = () => cloud.groups().flatMap(({ instances }) => [...instances.values()].filter(isListed));
    const isTaken = (name) => servers().some((server) => nameOf(server) === name);

    const describeServer = (instance) => ({
      id: numberOf(instance),
      name: nameOf(instance),
      status: STATUSES[instance.state],
      labels: { [LABEL]: instance.group },
      created: new Date(instance.launchedAt).toISOString(),
    });

    return {
      handlers: [
        http.all('*', ({ request }) => {
          if (request.headers.get('authorization') !== `Bearer ${TOKEN}`) return refuse(401);
        }),
        http.get('*/v1/networks/1', () => HttpResponse.json({ network: { id: 1, ip_range: '10.0.0.0/16' } })),
        http.get('*/v1/images', () => HttpResponse.json({ images: [{ id: 1, name: 'ubuntu', architecture: 'x86' }] })),
        http.get('*/v1/server_types', () => HttpResponse.json({ server_types: cloud.groups().map(describeType) })),

        http.get('*/v1/servers', ({ request }) => {
          const query = new URL(request.url).searchParams;
          const [page, per_page] = [Number(query.get('page') ?? 1), Math.min(query.get('per_page') ?? 25, 50)];
          const all = servers();
          const pagination = { page, per_page, next_page: page * per_page < all.length ? page + 1 : null };
          const shown = all.slice((page - 1) * per_page, page * per_page);
          return HttpResponse.json({ servers: shown.map(describeServer), meta: { pagination } });
        }),

        // Assumed: a lack of capacity is reported at once, and not by an action that fails.
        http.post('*/v1/servers', async ({ request }) => {
          const { name, labels, start_after_create } = parse(await request.text());
          // No reply marks a request as not modelled: here a server that is switched off, or belongs to no pool.
          if (start_after_create === false || !cloud.group(labels?.[LABEL])) return undefined;
          if (isTaken(name)) return refuse(409, 'uniqueness_error');
          let instance;
          const action = cloud.operate('create', () => {
            instance = cloud.create(labels[LABEL]);
          });
          if (!instance) return refuse(412, 'resource_unavailable');
          chosenNames.set(instance.id, name);
          return HttpResponse.json(
            { server: describeServer(instance), action: describeAction(action) },
            { status: 201 },
          );
        }),

        http.delete('*/v1/servers/:number', ({ params: { number } }) => {
          const instance = cloud.instance(ids[number - 1]);
          if (!isListed(instance)) return refuse(404);
          const action = cloud.operate('delete', () => cloud.terminate(instance.id, { decrement: true }));
          return HttpResponse.json({ action: describeAction(action) });
        }),

        http.get('*/v1/actions', ({ request }) => {
          const wanted = new URL(request.url).searchParams.getAll('id');
          return HttpResponse.json({ actions: wanted.flatMap((id) => cloud.operation(id) ?? []).map(describeAction) });
        }),
      ],

      name({ method, url, body }) {
        const [collection, number] = url.pathname.replace('/v1/', '').split('/');
        if (method === 'GET' && collection === 'servers') return { names: ['pool.read', 'machine.read'] };
        if (method === 'GET') return { names: [collection === 'actions' ? 'operation.read' : 'read'] };
        if (collection !== 'servers') return { names: ['write'] };
        if (method === 'DELETE') return { names: ['machine.delete', 'pool.lower'], instance: ids[number - 1] };
        return number ? { names: ['write'] } : { names: ['machine.create'], group: parse(body).labels?.[LABEL] };
      },

      identify: (instance) => ({ providerId: `hcloud://${numberOf(instance)}`, labels: { [LABEL]: instance.group } }),

      // The API knows nothing of a pool's Nodes, so the provider is configured with their labels and taints.
      variables(url, groups) {
        const nodeConfigs = Object.fromEntries(groups.map(({ name, template }) => [name, template]));
        const config = btoa(JSON.stringify({ imagesForArch: { amd64: 'ubuntu' }, nodeConfigs }));
        return { HCLOUD_ENDPOINT: `${url}/v1`, HCLOUD_TOKEN: TOKEN, HCLOUD_CLUSTER_CONFIG: config };
      },
      secrets: [TOKEN],
      refuse: (status) => refuse(status),

      client(send) {
        const headers = { authorization: `Bearer ${TOKEN}` };
        const call = async (method, path, body) => (await send(`/v1/${path}`, { method, headers, body })).json();
        return {
          async read(group) {
            const listed = (await call('GET', 'servers')).servers.filter(({ labels }) => labels[LABEL] === group);
            return { instances: listed.map(({ id, status }) => ({ id: ids[id - 1], running: status === 'running' })) };
          },
          async template(group) {
            const { cores, memory } = (await call('GET', 'server_types')).server_types.find(
              ({ name }) => name === group,
            );
            return { cpu: cores, memoryMi: memory * 1024 };
          },
          async create(group) {
            const body = JSON.stringify({ name: `server-${ids.length}`, labels: { [LABEL]: group } });
            return ids[(await call('POST', 'servers', body)).server.id - 1];
          },
          remove: (instance) => call('DELETE', `servers/${numberOf(instance)}`),
          async operation({ action }) {
            const [{ status }] = (await call('GET', `actions?id=${action.id}`)).actions;
            return Object.keys(OUTCOMES).find((state) => OUTCOMES[state] === status);
          },
        };
      },
    };
  },
});
