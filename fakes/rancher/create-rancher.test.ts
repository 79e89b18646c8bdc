import { describe, expect, it } from 'vitest';
import { asFetch } from '../buffered.ts';
import { createKubelet } from '../kubernetes/actors/kubelet.ts';
import { createKubernetes } from '../kubernetes/create-kubernetes.ts';
import { createObjectCache } from '../kubernetes/object-cache.ts';
import { createPlatformTasks } from '../platform-tasks.ts';
import { seededRandom } from '../random.ts';
import { createVirtualClock } from '../time/virtual-clock.ts';
import { UNMODELLED_HEADER } from '../unmodelled.ts';
import { createRancher } from './create-rancher.ts';

const CLUSTERS = '/apis/provisioning.cattle.io/v1/namespaces/fleet-default/clusters';
const CLUSTER = `${CLUSTERS}/demo`;
const MACHINES = '/apis/cluster.x-k8s.io/v1beta1/namespaces/fleet-default/machines';
const [ONE, TWO, THREE] = [1, 2, 3].map((number) => `workers-new-${number}`);

async function setUp() {
  const clock = createVirtualClock();
  const random = seededRandom(1);
  const platformTasks = createPlatformTasks({ clock, random });
  const workloadCache = createObjectCache(createKubernetes({ clock, random }), 'default');
  const kubelet = createKubelet({ objectCache: workloadCache, platformTasks, clock });
  const rancher = await createRancher({ clock, random, platformTasks, workloadCache, kubelet, token: 'name:secret' });
  const settle = () => clock.advance(1000);
  function call(method, path, body = undefined, headers = {}) {
    const all = { authorization: 'Bearer name:secret', 'content-type': 'application/json', ...headers };
    const init = { method, headers: all, body: body && JSON.stringify(body) };
    return asFetch(rancher.answer)(new Request(`http://rancher.test${path}`, init));
  }
  const get = async (path) => (await call('GET', path)).json();
  async function editPools(change) {
    const cluster = await get(CLUSTER);
    change(cluster.spec.rkeConfig.machinePools);
    const response = await call('PUT', CLUSTER, cluster);
    await settle();
    return response;
  }
  async function names(pool = 'workers') {
    const { items } = await get(`${MACHINES}?labelSelector=cluster.x-k8s.io/deployment-name=demo-${pool}`);
    return items.map(({ metadata }) => metadata.name);
  }
  await rancher.addPool({ name: 'workers', quantity: 2, min: 1, max: 2 }, []);
  await rancher.addPool({ name: 'spare', quantity: 1, min: 0, max: 1, drainTimeout: '5m' }, []);
  await settle();
  const resize = (quantity) => editPools(([workers]) => Object.assign(workers, { quantity }));
  return { platformTasks, call, get, editPools, resize, names, settle };
}

describe('the API', () => {
  it.each(['', '/k8s/clusters/local', '/k8s/proxy/local'])('is served under %j', async (prefix) => {
    const { get } = await setUp();
    expect(await get(prefix + CLUSTER)).toMatchObject({ kind: 'Cluster', metadata: { name: 'demo' } });
    expect((await get(`${prefix}/apis`)).groups).toContainEqual(
      expect.objectContaining({
        name: 'cluster.x-k8s.io',
        preferredVersion: expect.objectContaining({ version: 'v1beta2' }),
      }),
    );
  });

  it.each([
    ['bearer name:secret', 200],
    [`Basic ${btoa('name:secret')}`, 200],
    ['Bearer name:other', 401],
    [`Basic ${btoa('name:other')}`, 401],
    ['name:secret', 401],
    ['', 401],
  ])('answers the authorization %j with %i', async (authorization, status) => {
    const { call } = await setUp();
    expect((await call('GET', CLUSTER, undefined, { authorization })).status).toBe(status);
  });

  it.each([
    '/v1/provisioning.cattle.io.clusters',
    '/v3/clusters',
    '/k8s/clusters/c-1/api',
    '//',
    MACHINES.replace('machines', 'machinehealthchecks'),
  ])('names %s as unmodelled', async (path) => {
    const response = await (await setUp()).call('GET', path);
    expect([response.status, response.headers.has(UNMODELLED_HEADER)]).toEqual([404, true]);
  });

  it.each(['v1beta1', 'v1beta2'])('serves Machines in %s, and acts on a write in that version', async (version) => {
    const { call, get, resize, names } = await setUp();
    const path = `${MACHINES.replace('v1beta1', version)}/${TWO}`;
    const machine = await get(path);
    expect(machine.apiVersion).toBe(`cluster.x-k8s.io/${version}`);
    machine.metadata.annotations['cluster.x-k8s.io/delete-machine'] = 'yes';
    expect((await call('PUT', path, machine)).status).toBe(200);
    await resize(1);
    expect(await names()).toEqual([ONE]);
  });

  it('does not call a missing machine unmodelled', async () => {
    const response = await (await setUp()).call('GET', `${MACHINES}/nobody`);
    expect([response.status, response.headers.has(UNMODELLED_HEADER)]).toEqual([404, false]);
  });

  it('refuses a write based on a stale read', async () => {
    const { call, get, resize } = await setUp();
    const stale = await get(CLUSTER);
    await resize(1);
    expect((await call('PUT', CLUSTER, stale)).status).toBe(409);
  });

  it.each([
    [{ name: undefined }, null],
    [{ name: '' }, null],
    [{ name: 7 }, null],
    [{ quantity: -1 }, null],
    [{ quantity: 1.5 }, null],
    [{ quantity: '1' }, null],
    [{ quantity: 1, paused: true }, "a change to a pool's paused"],
    [{ quantity: 1, drainBeforeDelete: true }, "a change to a pool's drainBeforeDelete"],
  ])('refuses a pool with %j', async (fields, unmodelled) => {
    const { editPools, names } = await setUp();
    const response = await editPools(([workers]) => Object.assign(workers, fields));
    expect([response.status, response.headers.get(UNMODELLED_HEADER)]).toEqual([422, unmodelled]);
    expect(await names()).toEqual([ONE, TWO]);
  });

  it('applies a JSON patch once, and checks its outcome', async () => {
    const { call, names, settle } = await setUp();
    const path = '/spec/rkeConfig/machinePools/0/quantity';
    const patch = (from, value) => {
      const operations = [
        { op: 'test', path, value: from },
        { op: 'replace', path, value },
      ];
      return call('PATCH', CLUSTER, operations, { 'content-type': 'application/json-patch+json' });
    };
    expect([(await patch(2, -1)).status, (await patch(2, 3)).status]).toEqual([422, 200]);
    await settle();
    expect(await names()).toEqual([ONE, TWO, THREE]);
  });
});

describe('a pool', () => {
  it("gives its machines Rancher's labels, and no drain", async () => {
    expect(await (await setUp()).get(`${MACHINES}/${ONE}`)).toMatchObject({
      metadata: {
        labels: { 'rke.cattle.io/rke-machine-pool-name': 'workers', 'cluster.x-k8s.io/cluster-name': 'demo' },
        annotations: { 'machine.cluster.x-k8s.io/exclude-node-draining': 'true' },
      },
      spec: { providerID: expect.any(String) },
      status: { phase: 'Running', nodeRef: { name: ONE } },
    });
  });

  it.each([
    [3, 3],
    [0, 0],
    [undefined, 1],
  ])("with quantity %s has %i machines, whatever the autoscaler's limits", async (quantity, count) => {
    const { resize, names } = await setUp();
    await resize(quantity);
    expect([(await names()).length, (await names('spare')).length]).toEqual([count, 1]);
  });

  it('accepts writes during a stall, and catches up afterwards', async () => {
    const { platformTasks, resize, names, settle } = await setUp();
    const end = platformTasks.stall({ stage: 'reconcile' });
    expect((await resize(1)).status).toBe(200);
    expect(await names()).toEqual([ONE, TWO]);
    end();
    await settle();
    expect(await names()).toHaveLength(1);
  });

  it('shows a deleted machine as Deleting until its server has gone, and replaces it only then', async () => {
    const { platformTasks, call, get, names, settle } = await setUp();
    const end = platformTasks.stall({ stage: 'terminate' });
    await call('DELETE', `${MACHINES}/${ONE}`);
    await settle();
    expect((await get(`${MACHINES}/${ONE}`)).status.phase).toBe('Deleting');
    expect(await names()).toEqual([ONE, TWO]);
    end();
    await settle();
    expect(await names()).toEqual([TWO, THREE]);
  });

  it('has its machines drained if it has a drain timeout', async () => {
    const { metadata, spec } = await (await setUp()).get(`${MACHINES}/spare-new-1`);
    expect([metadata.annotations, spec.nodeDrainTimeout]).toEqual([undefined, '300s']);
  });

  it('loses its machines with its Cluster', async () => {
    const { call, names, settle } = await setUp();
    await call('DELETE', CLUSTER);
    await settle();
    expect([await names(), await names('spare')]).toEqual([[], []]);
  });

  it('loses its machines when it leaves the list', async () => {
    const { editPools, names } = await setUp();
    await editPools((pools) => pools.pop());
    expect([await names(), await names('spare')]).toEqual([[ONE, TWO], []]);
  });

  it.each([
    ['has no machine config', (pools) => delete pools[1].machineConfigRef],
    ['has no role', (pools) => delete pools[1].workerRole],
    ['is listed twice', (pools) => pools.push(pools[1])],
  ])('is frozen while another pool %s', async (_, spoil) => {
    const { editPools, resize, names } = await setUp();
    await editPools(spoil);
    expect((await resize(1)).status).toBe(200);
    expect(await names()).toEqual([ONE, TWO]);
  });

  it('is not touched by another Cluster', async () => {
    const { call, names, settle } = await setUp();
    const other = { apiVersion: 'provisioning.cattle.io/v1', kind: 'Cluster', metadata: { name: 'other' } };
    expect((await call('POST', CLUSTERS, other)).status).toBe(201);
    await settle();
    expect(await names()).toEqual([ONE, TWO]);
  });
});
