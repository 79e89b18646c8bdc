import { expect, test } from 'vitest';
import { DEFINITIONS, startServer } from './testing/start-server.ts';

const pools = (version) => `/apis/example.com/${version}/namespaces/default/pools`;
const POOL = `${pools('v1')}/a`;

async function withPool(openAPIV3Schema = { 'x-kubernetes-preserve-unknown-fields': true }) {
  const server = startServer();
  const subresources = { status: {}, scale: { specReplicasPath: '.spec.size', statusReplicasPath: '.status.size' } };
  const versions = ['v1alpha1', 'v2beta1', 'v1'].map((name) => ({
    name,
    served: name !== 'v1alpha1',
    storage: name === 'v1',
    schema: { openAPIV3Schema },
    subresources,
  }));
  const spec = { group: 'example.com', scope: 'Namespaced', names: { kind: 'Pool', plural: 'pools' }, versions };
  await server.post(DEFINITIONS, { metadata: { name: 'pools.example.com' }, spec });
  const body = {
    apiVersion: 'example.com/v1',
    kind: 'Pool',
    metadata: { name: 'a' },
    spec: { size: 3 },
    status: { size: 9 },
  };
  return { ...server, pool: await server.post(pools('v1'), body) };
}

test('a definition is established at once, and its served versions are discovered', async () => {
  const { get } = await withPool();
  expect((await get(`${DEFINITIONS}/pools.example.com`)).status.conditions[1]).toMatchObject({
    type: 'Established',
    status: 'True',
  });
  expect((await get('/apis')).groups.at(-1).versions.map(({ version }) => version)).toEqual(['v1', 'v2beta1']);
  expect((await get('/apis/example.com/v1')).resources.map(({ name }) => name)).toEqual([
    'pools',
    'pools/scale',
    'pools/status',
  ]);
  expect(await get(`${pools('v2beta1')}/a`)).toMatchObject({ apiVersion: 'example.com/v2beta1', spec: { size: 3 } });
  expect(await get(pools('v1alpha1'))).toMatchObject({ code: 404 });
});

test('spec and status are written apart, and only the spec counts as a generation', async () => {
  const { patch, pool } = await withPool();
  expect(pool.status).toBeUndefined();
  const change = (size) => ({ spec: { size }, status: { size } });
  expect(await patch(`${POOL}/status`, change(1))).toMatchObject({
    metadata: { generation: 1 },
    spec: { size: 3 },
    status: { size: 1 },
  });
  expect(await patch(POOL, change(2))).toMatchObject({
    metadata: { generation: 2 },
    spec: { size: 2 },
    status: { size: 1 },
  });
});

test('an update needs a resourceVersion, and a patch cannot be strategic', async () => {
  const { put, patch, pool } = await withPool();
  expect(await put(POOL, { ...pool, metadata: { name: 'a' } })).toMatchObject({ code: 422 });
  expect(await patch(POOL, {}, 'strategic-merge')).toMatchObject({ code: 415 });
});

test('scale takes a PUT with no Content-Type, reads no count as zero, and refuses a stale version', async () => {
  const { get, fetch } = await withPool();
  const body = Buffer.from(JSON.stringify({ ...(await get(`${POOL}/scale`)), spec: {} }));
  expect((await fetch(`${POOL}/scale`, { method: 'PUT', body })).status).toBe(200);
  expect((await get(POOL)).spec).toEqual({ size: 0 });
  expect((await fetch(`${POOL}/scale`, { method: 'PUT', body })).status).toBe(409);
});

test('the schema prunes and defaults', async () => {
  const { pool } = await withPool({ properties: { spec: { properties: { zone: { default: 'a' } } } } });
  expect(pool.spec).toEqual({ zone: 'a' });
});

test('deleting a definition deletes its objects and ends their watches', async () => {
  const { remove, watch, get } = await withPool();
  const events = await watch(`${pools('v1')}?watch=1`);
  await remove(`${DEFINITIONS}/pools.example.com`);
  expect((await events.rest()).map(({ type }) => type)).toEqual(['ADDED', 'DELETED']);
  expect(await get('/apis/example.com')).toMatchObject({ code: 404 });
});
