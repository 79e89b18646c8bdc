import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { CREATED_AT } from '../../../../fakes/kubernetes/created-at.ts';
import { asProtobuf, field } from '../../../../fakes/kubernetes/protobuf/testing/encode.ts';
import { UNMODELLED_HEADER } from '../../../../fakes/unmodelled.ts';
import { UsageError } from '../../../model/usage-error.ts';
import { startLocalControlPlane } from '../server/start-local-control-plane.ts';
import { hasBinaries } from '../testing/has-binaries.ts';
import {
  create,
  DEFINITIONS,
  definition,
  get,
  lease,
  NODES,
  names,
  node,
  patch,
  pod,
  podsIn,
  statusOf,
} from '../testing/objects.ts';
import { hostTenancies } from './host-tenancies.ts';

describe.skipIf(!hasBinaries())('tenancies on a real API server', () => {
  let admin;
  let cluster;
  let ours;
  let theirs;
  const send = (path, init?) => ours.api.fetch(new Request(`http://anywhere${path}`, init));
  const protobuf = (...object) => asProtobuf('POST', ...object);

  beforeAll(async () => {
    const server = await startLocalControlPlane();
    admin = server.api;
    cluster = await hostTenancies({ name: 'local', server, needsServiceAccount: false, stop: server.stop });
    await create(admin, NODES, node('real'));
    await create(admin, '/apis/storage.k8s.io/v1/csinodes', { metadata: { name: 'real' }, spec: { drivers: [] } });
    await create(admin, podsIn('kube-system'), pod('dns', { nodeName: 'real' }));
  });
  afterAll(() => cluster?.stop());
  beforeEach(async () => {
    [ours, theirs] = await Promise.all([lease(cluster), lease(cluster)]);
  });
  afterEach(() => Promise.all([ours.release(), theirs.release()]));

  it('lists only its own', async () => {
    for (const { api, namespace, nodeSuffix } of [ours, theirs]) {
      await create(api, NODES, node(`a${nodeSuffix}`));
      await create(api, podsIn(namespace), pod(`p${nodeSuffix}`));
    }
    expect(await names(ours.api, NODES)).toEqual([`a${ours.nodeSuffix}`]);
    expect(await names(ours.api, `${NODES}?labelSelector=!absent`)).toEqual([`a${ours.nodeSuffix}`]);
    expect(await names(ours.api, `${NODES}?labelSelector=absent`)).toEqual([]);
    expect(await names(ours.api, '/api/v1/pods')).toEqual([`p${ours.nodeSuffix}`]);
    expect(await names(ours.api, '/api/v1/namespaces')).toEqual([ours.namespace]);
    expect(await names(ours.api, podsIn(theirs.namespace))).toEqual([]);
    expect(await names(ours.api, podsIn('kube-system'))).toEqual([]);
    expect(await names(ours.api, '/apis/storage.k8s.io/v1/csinodes')).toEqual([]);
  });

  it('can neither see nor touch another Node, by any route', async () => {
    const before = await get(admin, `${NODES}/real`);
    for (const path of [
      `${NODES}/real`,
      `${NODES}/real/status`,
      '/api%2Fv1%2Fnodes%2Freal',
      '/api/v1/watch/nodes/real',
    ]) {
      expect(await statusOf(ours.api, 'GET', path), path).toBe(404);
    }
    for (const method of ['PUT', 'PATCH', 'DELETE']) {
      expect(await statusOf(ours.api, method, `${NODES}/real`, node('real')), method).toBe(404);
    }
    expect(await statusOf(ours.api, 'DELETE', NODES)).toBe(200);
    expect(await get(admin, `${NODES}/real`)).toEqual(before);
    expect(await get(ours.api, `${NODES}/real`).catch(String)).toContain('nodes "real" not found');
  });

  it('keeps a Node of any name through writes that drop its labels', async () => {
    await create(ours.api, NODES, node('plain'));
    expect(await statusOf(ours.api, 'PUT', `${NODES}/plain`, node('plain'))).toBe(200);
    await patch(ours.api, `${NODES}/plain`, { metadata: { labels: null } });
    const body = 'apiVersion: v1\nkind: Node\nmetadata: {name: applied}';
    const contentType = 'application/apply-patch+yaml';
    await ours.api.call({ method: 'PATCH', path: `${NODES}/applied?fieldManager=test`, contentType, body });
    expect(await names(ours.api, NODES)).toEqual(['applied', 'plain']);
    expect(await statusOf(theirs.api, 'GET', `${NODES}/plain`)).toBe(404);
  });

  it('refuses other writes, and names them', async () => {
    for (const path of [podsIn('kube-system'), podsIn(theirs.namespace), '/api/v1/namespaces', DEFINITIONS]) {
      const response = await send(path, { method: 'POST', body: '{}' });
      expect([response.status, response.headers.get(UNMODELLED_HEADER)]).toEqual([403, `POST ${path}`]);
    }
    expect(await statusOf(ours.api, 'DELETE', `${podsIn('kube-system')}/dns`)).toBe(403);
    expect(await statusOf(ours.api, 'DELETE', '/api/v1/pods')).toBe(404);
  });

  it('moves status and events out of the system namespaces, in JSON and in protobuf', async () => {
    const [maps, events] = ['/api/v1/namespaces/kube-system/configmaps', '/api/v1/namespaces/default/events'];
    const metadata = (name, namespace) => field(1, field(1, name), field(3, namespace));
    await create(ours.api, maps, { metadata: { name: 'json', namespace: 'kube-system' } });
    await create(theirs.api, maps, { metadata: { name: 'json', namespace: 'kube-system' } });
    await create(ours.api, events, { metadata: { name: 'json' }, involvedObject: { kind: 'Node', name: 'a' } });
    await send(
      maps,
      protobuf('v1', 'ConfigMap', metadata('proto', 'kube-system'), field(2, field(1, 'k'), field(2, 'v'.repeat(300)))),
    );
    await send(
      events,
      protobuf('v1', 'Event', metadata('proto', 'default'), field(2, field(1, 'Node'), field(3, 'a'))),
    );
    await send(NODES, protobuf('v1', 'Node', metadata('proto', '')));
    expect((await get(ours.api, `${maps}/proto`)).data).toEqual({ k: 'v'.repeat(300) });
    expect(await names(admin, `/api/v1/namespaces/${ours.namespace}/configmaps`)).toEqual(['json', 'proto']);
    expect(await names(admin, `/api/v1/namespaces/${ours.namespace}/events`)).toEqual(['json', 'proto']);
    expect(await names(ours.api, NODES)).toEqual(['proto']);
  });

  it('refuses, and names, a protobuf field that it would lose', async () => {
    const response = await send(NODES, protobuf('v1', 'Node', field(1, field(1, 'lossy')), field(2, field(99, 'x'))));
    expect(response.headers.get(UNMODELLED_HEADER)).toBe('field 99 of Node.spec in protobuf');
    expect(await names(admin, NODES)).not.toContain('lossy');
  });

  it('shows a Node as old as its annotation says, in every kind of reply', async () => {
    const creationTimestamp = '2020-01-02T03:04:05Z';
    const old = { metadata: { creationTimestamp } };
    const metadata = { name: 'old', annotations: { [CREATED_AT]: creationTimestamp } };
    const created = await create(ours.api, NODES, { metadata });
    expect(created).toMatchObject(old);
    expect((await get(ours.api, NODES)).items).toMatchObject([old]);
    const { value } = await (await send(`${NODES}?watch=true`)).body.getReader().read();
    expect(JSON.parse(Buffer.from(value).toString())).toMatchObject({ object: old });
    expect(await statusOf(ours.api, 'PUT', `${NODES}/old`, created)).toBe(200);
  });

  it("answers in JSON, whatever the caller's credentials", async () => {
    const form = ';as=PartialObjectMetadataList;g=meta.k8s.io;v=v1';
    const kindFor = async (accept) =>
      (await (await send(NODES, { headers: { accept, authorization: 'Bearer wrong' } })).json()).kind;
    expect(await kindFor('application/vnd.kubernetes.protobuf, */*')).toBe('NodeList');
    expect(await kindFor(`application/vnd.kubernetes.protobuf${form},application/json`)).toBe(
      'PartialObjectMetadataList',
    );
  });

  it.each([NODES, '/api/v1/pods'])('streams its own events of %s until it is released', async (path) => {
    const reader = (await send(`${path}?watch=true`)).body.pipeThrough(new TextDecoderStream()).getReader();
    for (const { api, namespace, nodeSuffix } of [theirs, ours]) {
      await create(api, podsIn(namespace), pod(`a${nodeSuffix}`));
      await create(api, NODES, node(`a${nodeSuffix}`));
    }
    let text = '';
    while (!text.includes('\n')) text += (await reader.read()).value;
    expect(JSON.parse(text)).toMatchObject({ type: 'ADDED', object: { metadata: { name: `a${ours.nodeSuffix}` } } });
    await ours.release();
    expect((await reader.read()).done).toBe(true);
    await expect(get(ours.api, NODES)).rejects.toThrow('has ended');
  });

  it('ends a watch on the server when its reader cancels or aborts', async () => {
    const open = async () =>
      /longrunning_requests{.*"services".*"namespace".*"WATCH".*} (\d+)/.exec(await get(admin, '/metrics'))?.[1];
    const abort = new AbortController();
    const cancelled = await send('/api/v1/services?watch=1');
    const aborted = await send('/api/v1/services?watch=1', { signal: abort.signal });
    expect(await open()).toBe('2');
    await cancelled.body.cancel();
    abort.abort();
    await expect(aborted.text()).rejects.toThrow('aborted');
    await expect.poll(open, { timeout: 30_000 }).toBe('0');
  });

  it('leaves nothing behind, finalizers or not', async () => {
    const kinds = [
      definition({ group: 'left.example' }),
      definition({ group: 'left.example', kind: 'Rack', scope: 'Cluster' }),
    ];
    const { api, namespace, release } = await lease(cluster, kinds);
    const metadata = { name: 'held', finalizers: ['example.com/hold'] };
    const apiVersion = 'left.example/v1';
    await create(api, NODES, { metadata });
    await create(api, podsIn(namespace), pod('held', { nodeName: 'held' }, metadata));
    await create(api, `/apis/${apiVersion}/namespaces/${namespace}/widgets`, { apiVersion, kind: 'Widget', metadata });
    await create(api, `/apis/${apiVersion}/racks`, { apiVersion, kind: 'Rack', metadata });
    await release();
    for (const path of [NODES, '/api/v1/pods', `/apis/${apiVersion}/widgets`, `/apis/${apiVersion}/racks`]) {
      expect(await names(admin, path), path).not.toContain('held');
    }
    expect(await names(admin, '/api/v1/namespaces')).not.toContain(namespace);
  });

  it('keeps definitions for the next tenant, and swaps them only when nobody uses them', async () => {
    const uid = async () => (await get(admin, `${DEFINITIONS}/widgets.example.com`)).metadata.uid;
    const first = await lease(cluster, [definition()]);
    const installed = await uid();
    await first.release();
    const second = await lease(cluster, [definition(), definition({ kind: 'Gadget' })]);
    const waiting = lease(cluster, [definition({ version: 'v2' })]);
    const overtaking = await lease(cluster, [definition()]);
    await second.release();
    expect(await uid()).toBe(installed);
    expect(await names(overtaking.api, '/apis/example.com/v1/widgets')).toEqual([]);
    await overtaking.release();
    const { api, release } = await waiting;
    expect((await get(api, '/apis/example.com')).versions).toEqual([{ groupVersion: 'example.com/v2', version: 'v2' }]);
    expect(await names(api, '/apis/example.com/v2/widgets')).toEqual([]);
    await release();
  });

  it('reports an invalid definition, and serves the next tenant', async () => {
    const good = definition({ group: 'bad.example' });
    const bad = definition({ group: 'bad.example', kind: 'Gadget', scope: 'Galactic' });
    await expect(lease(cluster, [good, bad])).rejects.toThrow(UsageError);
    const { api, release } = await lease(cluster, [good]);
    expect(await names(api, '/apis/bad.example/v1/widgets')).toEqual([]);
    await release();
  });
});
