import { HttpResponse, http } from 'msw';
import { describe, expect, test } from 'vitest';
import { readPlugin } from './read-plugin.ts';
import { RULES } from './rules.ts';
import { selfCheck } from './self-check.ts';
import { altered, EXAMPLE } from './testing/example.ts';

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
const running = (node) => ({ ...node, status: { state: 'running' } });
const accepted = () => new HttpResponse(null, { status: 202 });
const shared = { cloud: undefined, refusal: new Response('', { status: 500 }), serial: 0 };

const VIOLATIONS = [
  ['address', 'would call the real API', () => ({ variables: () => ({ DO_URL: 'https://api.example.com' }) })],
  ['identity', 'share one', () => ({ identify: () => ({ providerId: 'x' }) })],
  ['identity', 'two answers', () => ({ identify: () => ({ providerId: `${shared.serial++}` }) })],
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

describe('the self-check', () => {
  test('finds nothing wrong with the example', async () => {
    expect((await selfCheck(altered(example))).map(({ rule, problem }) => [rule, problem])).toEqual(
      RULES.map(({ name }) => [name, undefined]),
    );
  });

  test.concurrent.each(VIOLATIONS)('%s: %s', async (rule, words, change) => {
    const findings = await selfCheck(altered(example, change));
    expect(findings.find((finding) => finding.rule === rule).problem).toContain(words);
  });

  test('is shown to fail for each of its rules', () => {
    expect([...new Set(VIOLATIONS.map(([rule]) => rule))]).toEqual(RULES.map(({ name }) => name));
  });

  test('cannot be passed by leaving the client out', async () => {
    await expect(selfCheck(altered(example, () => ({ client: undefined })))).rejects.toThrow(
      /vendor.mjs.*needs `client`/,
    );
  });
});
