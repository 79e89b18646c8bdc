import { HttpResponse, http } from 'msw';
import { describe, expect, test } from 'vitest';
import { readPlugin } from './read-plugin.ts';
import { RULES } from './rules.ts';
import { selfCheck } from './self-check.ts';
import { altered, EXAMPLE } from './testing/example.ts';
import { alicloud, hetzner, withClient, withNaming } from './testing/vendors.ts';

const example = (await readPlugin(EXAMPLE)).definition;

/** Passes each pool of the list through `edit`. */
const listing = (api, edit) => ({
  handlers: [
    http.get('*/node_pools', async ({ request }) => {
      const { response } = await api.handlers[1].run({ request, requestId: '' });
      return HttpResponse.json({ node_pools: (await response.json()).node_pools.map(edit) });
    }),
    ...api.handlers,
  ],
});
const nodes = (api, edit) => listing(api, (pool) => ({ ...pool, nodes: edit(pool.nodes) }));
const first = (api, handler) => ({ handlers: [handler, ...api.handlers] });
const last = (api, resolver) => ({ handlers: [...api.handlers, http.all('*', resolver)] });
const running = (node) => ({ ...node, status: { state: 'running' } });
const accepted = () => new HttpResponse(null, { status: 202 });
const shared = { cloud: undefined, refusal: new Response('', { status: 500 }), serial: 0 };

/** The example, with requests to protect a node. `handle` is what they do. */
const protecting =
  (handle) =>
  (api, { cloud }) => ({
    ...first(
      api,
      http.post('*/shield/:id/:on', ({ params: { id, on } }) => handle(cloud, id, on === 'true') ?? accepted()),
    ),
    name: (call) =>
      call.url.pathname.startsWith('/shield')
        ? { names: ['machine.write'], instance: call.url.pathname.split('/')[2] }
        : api.name(call),
    client: (send) => ({
      ...api.client(send),
      protect: ({ id }, on) => send(`/shield/${id}/${on}`, { method: 'POST' }),
    }),
  });
const protective = { ...example, features: [...example.features, 'scale-in-protection'] };

/** The example, with a list of instances in pages. Each page begins `stride` pages after the last. */
const paging =
  ({ stride = 1, undoes = true }) =>
  (api, { cloud }) => {
    let size = 100;
    function page({ request }) {
      const from = Number(new URL(request.url).searchParams.get('from'));
      const ids = [...cloud.group('workers').instances.keys()];
      return HttpResponse.json({
        ids: ids.slice(from, from + size),
        next: from + size < ids.length && from + size * stride,
      });
    }
    async function list(send, from = 0) {
      const { ids, next } = await (await send(`/instances?from=${from}`)).json();
      return [...ids.map((id) => ({ id, running: true })), ...(next ? await list(send, next) : [])];
    }
    return {
      ...first(api, http.get('*/instances', page)),
      page(short) {
        size = short;
        return () => {
          if (undoes) size = 100;
        };
      },
      client: (send) => ({ ...api.client(send), read: async () => ({ desired: 3, instances: await list(send) }) }),
    };
  };

const VIOLATIONS = [
  ['address', 'would call the real API', () => ({ variables: () => ({ DO_URL: 'https://api.example.com' }) })],
  ['identity', 'share one', () => ({ identify: () => ({ providerId: 'x' }) })],
  ['identity', 'two answers', () => ({ identify: () => ({ providerId: `${shared.serial++}` }) })],
  [
    'identity',
    'share one',
    () => ({ identify: ({ name }) => ({ providerId: `numbered-in-its-group-${name.at(-1)}` }) }),
  ],
  [
    'identity',
    'after an instance was replaced',
    (_, { cloud }) => ({
      identify: ({ id, group }) => ({ providerId: `${group}/${[...cloud.group(group).instances.keys()].indexOf(id)}` }),
    }),
  ],
  ['read', 'twice', (api) => nodes(api, (all) => [...all, ...all])],
  ['groups', 'a read of workers is named for 7', withNaming(() => ({ group: '7' }))],
  ['groups', 'and workers had 2', withClient(({ resize }) => ({ resize: (_, size) => resize('workers', size) }))],
  ['unknown', 'with 404', (api) => last(api, () => api.refuse(404))],
  ['unknown', 'with 202', (api) => last(api, accepted)],
  ['unknown', 'with 401', (api) => last(api, () => api.refuse(401))],
  ['unknown', 'answered DELETE', (api) => ({ handlers: [...api.handlers, http.delete('*', () => api.refuse(404))] })],
  ['empty', 'gave the size 1, but it was 0', (api) => listing(api, (pool) => ({ ...pool, count: pool.count || 1 }))],
  [
    'empty',
    'the cpu 4, not 8',
    (api) =>
      first(
        api,
        http.get('*/node_pools_template/*', () =>
          HttpResponse.json({ template: { capacity: { cpu: 4, memory: '1Mi' } } }),
        ),
      ),
  ],
  ['page', 'While pages were short, the API did not list workers-new-2', paging({ stride: 2 })],
  ['page', 'pages stayed short', paging({ undoes: false })],
  ['read', 'Have `name` return pool.read', () => ({ name: () => ({ names: ['read'] }) })],
  ['read', 'gave the size 3, but it was 4', (api) => listing(api, (pool) => ({ ...pool, count: 3 }))],
  ['resize', 'raised nothing', (api) => first(api, http.put('*', accepted))],
  [
    'resize',
    'was refused with 422',
    (api) =>
      first(
        api,
        http.put('*', () => new Response('', { status: 422 })),
      ),
  ],
  ['resize', 'the group wanted 3', (api) => ({ client: (send) => ({ ...api.client(send), resize: async () => {} }) })],
  [
    'remove',
    'after the removal of workers-new-2, the group held workers-new-2,workers-new-3',
    (api, { cloud }) => ({
      client(send) {
        const client = api.client(send);
        return { ...client, remove: () => client.remove([...cloud.group('workers').instances.values()][0]) };
      },
    }),
  ],
  ['remove', 'if, and only if', (api) => ({ client: (send) => ({ ...api.client(send), remove: undefined }) })],
  [
    'stall',
    'While launch was stalled, the API showed workers-new-5 as running',
    (api) => nodes(api, (all) => all.map((node) => (node.droplet_id ? running(node) : node))),
  ],
  [
    'stall',
    'While terminate was stalled, the API did not list',
    (api) => nodes(api, (all) => all.filter(({ status }) => status.state !== 'deleting')),
  ],
  ['capacity', 'the group had no such instance', (api) => nodes(api, (all) => all.map(running))],
  ['operations', 'if, and only if', (api) => ({ client: (send) => ({ ...api.client(send), operation() {} }) })],
  ['refusal', 'a status of 400 or more', () => ({ refuse: () => new Response('') })],
  ['refusal', 'the same Response twice', () => ({ refuse: () => shared.refusal })],
  [
    'isolation',
    'In the first run, after a second had begun',
    (api, { cloud }) => {
      shared.cloud = cloud;
      return listing(api, (pool) => ({ ...pool, count: shared.cloud.group(pool.name).desired }));
    },
  ],
];

const creating = (api, resolver) => first(api, http.post('*/servers', resolver));
const several = (change) =>
  withNaming(({ instances }, context) => (instances.length > 1 ? change(instances, context) : {}));

const VIOLATIONS_BY_OTHERS = [
  ['address', 'there are no `hosts`', () => ({ hosts: [] }), alicloud],
  ['unknown', 'with 400', (api) => last(api, () => api.refuse(400)), alicloud],
  ['unknown', 'with 403', (api) => last(api, () => api.refuse(403)), alicloud],
  ['protection', 'the protected instances were none', protecting(() => {}), protective],
  ['protection', 'to unprotect workers-new-2', protecting((cloud, id) => cloud.protect(id, true)), protective],
  [
    'operations',
    'a delete of several began no operation',
    (api, { cloud }) => {
      const others = () => [...cloud.group('workers').instances.keys()].slice(1);
      function removeOthers() {
        for (const id of others()) cloud.terminate(id, { decrement: true });
        return accepted();
      }
      return {
        ...first(api, http.put('*', removeOthers)),
        name: (call) =>
          call.method === 'PUT' ? { names: ['machine.delete', 'pool.lower'], instances: others() } : api.name(call),
        client: (send) => ({ ...api.client(send), removeSeveral: () => send('/batch', { method: 'PUT' }) }),
      };
    },
    hetzner,
  ],
  ['hosts', 'the client called ess.aliyuncs.com', () => ({ hosts: ['location.aliyuncs.com'] }), alicloud],
  [
    'hosts',
    'a whole URL',
    (api) => ({ client: (send) => api.client((url, init) => send(`/${new URL(url).search}`, init)) }),
    alicloud,
  ],
  [
    'several',
    'it changed workers-new-3, but is named for workers-new-1',
    several(([instance]) => ({ instance, instances: undefined })),
    alicloud,
  ],
  ['several', 'is named for no instance. List them all', several(() => ({ instances: [] })), alicloud],
  [
    'several',
    'named for workers-new-2 and succeeded, but did not terminate it',
    several((_, { cloud }) => ({ instances: [...cloud.group('workers').instances.keys()] })),
    alicloud,
  ],
  [
    'several',
    'the group held workers-new-2,workers-new-3',
    withClient(({ remove }) => ({ removeSeveral: ([one]) => remove(one) })),
    alicloud,
  ],
  [
    'create',
    'gave the id 4, but',
    withClient(({ create }) => ({ create: (group) => create(group).then(() => 4) })),
    hetzner,
  ],
  [
    'create',
    'Have `name` return machine.create',
    withNaming(({ group }) => group && { names: ['pool.raise'] }),
    hetzner,
  ],
  ['create', 'is named for spare', withNaming(({ group }) => group && { group: 'spare' }), hetzner],
  ['create', 'created an instance in nothing', (api) => creating(api, accepted), hetzner],
  [
    'create',
    'has the feature async-launch',
    (api, { cloud }) => creating(api, () => cloud.update('workers', { desired: 4 })),
    hetzner,
  ],
  [
    'create',
    'already has an instance',
    (api, { cloud }) => creating(api, () => cloud.create('workers', { name: 'workers-new-1' })),
    hetzner,
  ],
  [
    'remove',
    'nothing replaces a single server',
    (api, { cloud }) =>
      first(
        api,
        http.delete('*', () => cloud.terminate([...cloud.group('workers').instances.keys()][1], { decrement: false })),
      ),
    hetzner,
  ],
];

describe('the self-check', () => {
  test.concurrent.each([example, alicloud, hetzner])('finds nothing wrong with the example $name', async (base) => {
    expect((await selfCheck(altered(base))).map(({ rule, problem }) => [rule, problem])).toEqual(
      RULES.map(({ name }) => [name, undefined]),
    );
  });

  test.concurrent.each([...VIOLATIONS.map((one) => [...one, example]), ...VIOLATIONS_BY_OTHERS])(
    '%s: %s',
    async (rule, words, change, base) => {
      const [finding] = await selfCheck(
        altered(base, change),
        {},
        RULES.filter(({ name }) => name === rule),
      );
      expect(finding.problem).toContain(words);
    },
  );

  const signing = (api) => {
    const signedUrl = ({ request }) => (request.url.endsWith('/node_pools') ? undefined : api.refuse(403));
    return first(api, http.all('*', signedUrl));
  };

  test.concurrent.each([
    ['unknown', 'checks signatures', signing, example],
    ['protection', 'protects', protecting((cloud, id, on) => cloud.protect(id, on)), protective],
    ['protection', 'has no `client.protect`', undefined, protective],
    ['page', 'has pages', paging({}), example],
  ])('%s holds for a plugin that %s', async (rule, _, change, base) => {
    const rules = RULES.filter(({ name }) => name === rule);
    expect((await selfCheck(altered(base, change), {}, rules)).map(({ problem }) => problem)).toEqual([undefined]);
  });

  test.each([
    'https://api.example.com',
    'api.example.com:443',
    'API.example.com',
    '*',
    '*.com',
    'localhost',
    '127.0.0.1',
  ])('refuses a claim to %s', (host) =>
    expect(selfCheck(altered(alicloud, () => ({ hosts: [host] })))).rejects.toThrow(/hosts\.0: /),
  );

  test('is shown to fail for each of its rules', () => {
    const shown = new Set([...VIOLATIONS, ...VIOLATIONS_BY_OTHERS].map(([rule]) => rule));
    expect(shown).toEqual(new Set(RULES.map(({ name }) => name)));
  });

  test('cannot be passed by leaving the client out', async () => {
    await expect(selfCheck(altered(example, () => ({ client: undefined })))).rejects.toThrow(
      /vendor.mjs.*needs `client`/,
    );
  });
});
