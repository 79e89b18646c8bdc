import fc from 'fast-check';
import { getResponse } from 'msw';
import { expect, test } from 'vitest';
import { UNMODELLED_HEADER } from '../../unmodelled.ts';
import { asProtobuf, field } from '../protobuf/testing/encode.ts';
import { apiHandlers } from './api-handlers.ts';
import { DEFINITIONS, PODS, pod, startServer } from './testing/start-server.ts';

const sending = (method, type) => ({ method, headers: { 'content-type': type }, body: 'k8s' });

test.each([
  [PODS, sending('POST', 'application/cbor'), 415, 'bodies in application/cbor'],
  [PODS, sending('POST', 'application/vnd.kubernetes.protobuf'), 400, null],
  [PODS, sending('POST', 'text/plain'), 415, null],
  [`${PODS}/a`, sending('PATCH', 'application/apply-patch+yaml'), 415, 'server-side apply of pods'],
  [`${PODS}/a/log`, {}, 404, 'get pods/log'],
  ['/apis/rbac.authorization.k8s.io/v1/clusterroles', {}, 404, 'list clusterroles.rbac.authorization.k8s.io'],
  [
    `${PODS}?watch=1`,
    { headers: { accept: 'application/json;as=PartialObjectMetadata,application/json' } },
    406,
    'metadata-only watches',
  ],
  ['/apis/policy/v1beta1/poddisruptionbudgets', {}, 404, null],
  ['/apis/karpenter.sh/v1', {}, 404, null],
  [PODS, sending('POST', 'application/json'), 400, null],
  [PODS, { headers: { accept: 'application/vnd.kubernetes.protobuf, */*' } }, 200, null],
  ['/readyz', {}, 200, null],
])('%s %j is answered %i, and named as unmodelled: %s', async (path, init, status, name) => {
  const response = await startServer().fetch(path, init);
  expect([response.status, response.headers.get(UNMODELLED_HEADER)]).toEqual([status, name]);
});

test('a pod is created, bound, evicted and deleted in protobuf', async () => {
  const { fetch, get } = startServer();
  const metadata = field(1, field(1, 'a'));
  await fetch(PODS, asProtobuf('POST', 'v1', 'Pod', metadata, field(2, field(2, field(1, 'main'), field(2, 'app')))));
  await fetch(`${PODS}/a/binding`, asProtobuf('POST', 'v1', 'Binding', metadata, field(2, field(3, 'n1'))));
  await fetch(`${PODS}/a/eviction`, asProtobuf('POST', 'policy/v1', 'Eviction', metadata, field(2, field(1, 7))));
  expect(await get(`${PODS}/a`)).toMatchObject({
    metadata: { deletionGracePeriodSeconds: 7 },
    spec: { nodeName: 'n1', containers: [{ name: 'main', image: 'app' }] },
  });
  await fetch(`${PODS}/a`, asProtobuf('DELETE', 'v1', 'DeleteOptions', field(1, 0)));
  expect((await get(`${PODS}/a`)).code).toBe(404);
});

test('every resource in discovery can be listed, and is in the OpenAPI document', async () => {
  const { get } = startServer();
  const roots = [
    'api/v1',
    ...(await get('/apis')).groups.map((group) => `apis/${group.preferredVersion.groupVersion}`),
  ];
  expect(Object.keys((await get('/openapi/v3')).paths)).toEqual(roots);
  for (const root of roots) {
    const resources = (await get(`/${root}`)).resources.filter(({ verbs }) => verbs.includes('list'));
    expect(Object.keys((await get(`/openapi/v3/${root}`)).paths)).toHaveLength(resources.length);
    for (const { name, kind } of resources) expect((await get(`/${root}/${name}`)).kind).toBe(`${kind}List`);
  }
});

test('the msw handlers serve any origin, and leave other paths alone', async () => {
  const { api, get } = startServer();
  const through = (url, init) => getResponse(apiHandlers(api), new Request(url, init));
  const init = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(pod('a')) };
  expect(await (await through(`https://one.test:6443${PODS}`, init)).json()).toEqual(await get(`${PODS}/a`));
  expect((await through('http://two.test/version?timeout=1s')).status).toBe(200);
  expect(await through('http://two.test/v3/clusters')).toBeUndefined();
});

test('no request makes the server throw or answer 500', async () => {
  const word = (...words) => fc.oneof({ arbitrary: fc.constantFrom(...words), weight: 9 }, fc.string());
  const path = fc.tuple(
    word(
      PODS,
      PODS,
      '/api/v1/nodes',
      '/api/v1/namespaces',
      '/apis/apps/v1/namespaces/default/replicasets',
      DEFINITIONS,
      '/apis',
      '/openapi/v3',
    ),
    word('', '/a', '/a', '/a/status', '/a/scale', '/a/eviction', '/a/binding', '/%', '/constructor'),
  );
  const parameter = fc.tuple(
    word(
      'labelSelector',
      'fieldSelector',
      'limit',
      'continue',
      'resourceVersion',
      'resourceVersionMatch',
      'watch',
      'timeoutSeconds',
      'gracePeriodSeconds',
      'dryRun',
    ),
    word('1', '-1', '', 'Exact', 'a in (', 'constructor=1', '9999999999999999999'),
  );
  const key = word(
    'metadata',
    'spec',
    'status',
    'name',
    'labels',
    'finalizers',
    'ownerReferences',
    'containers',
    'conditions',
    'taints',
    'replicas',
    'selector',
    'versions',
    '$patch',
    '__proto__',
    'toString',
    'op',
    'path',
    'gracePeriodSeconds',
  );
  const { json } = fc.letrec((tie) => ({
    json: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom('a', null, -1, 1e300, true),
      fc.array(tie('json'), { maxLength: 2 }),
      fc.dictionary(key, tie('json'), { maxKeys: 3 }),
    ),
  }));
  const body = fc.oneof(json, fc.record({ metadata: fc.constant({ name: 'a' }), spec: json, status: json }));
  const method = fc.constantFrom('GET', 'POST', 'PUT', 'PATCH', 'PATCH', 'DELETE', 'OPTIONS');
  const type = fc.constantFrom('json-patch+json', 'merge-patch+json', 'strategic-merge-patch+json', 'json');
  const requests = fc.array(fc.tuple(method, path, fc.array(parameter, { maxLength: 1 }), type, body), {
    minLength: 10,
  });

  const property = fc.asyncProperty(requests, async (sequence) => {
    const { fetch, post } = startServer();
    await post(PODS, pod('a', { nodeName: 'a' }));
    await post('/api/v1/nodes', { metadata: { name: 'a' } });
    await post('/apis/apps/v1/namespaces/default/replicasets', { metadata: { name: 'a' }, spec: { selector: {} } });
    for (const [method, parts, query, type, body] of sequence) {
      const init = {
        method,
        headers: { 'content-type': `application/${type}` },
        body: method === 'GET' ? null : JSON.stringify(body),
      };
      const response = await fetch(`/${parts.join('').replace(/^\//, '')}?${new URLSearchParams(query)}`, init);
      expect(response.status).not.toBe(500);
      await response.body.cancel();
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test('a body nested beyond reason is refused', async () => {
  const { fetch, post } = startServer();
  await post(PODS, pod('a'));
  const body = `{"metadata":{"name":"a"},"spec":${'{"a":'.repeat(20_000)}1${'}'.repeat(20_001)}`;
  const send = (method, type) =>
    fetch(`${PODS}/a`, { method, headers: { 'content-type': `application/${type}` }, body });
  expect((await send('PUT', 'json')).status).toBe(400);
  expect((await send('PATCH', 'merge-patch+json')).status).toBe(400);
});
