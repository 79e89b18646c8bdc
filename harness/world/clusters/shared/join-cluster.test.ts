import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { OWNER } from '../../../system/processes/owner.ts';
import { checkCluster, startCluster } from '../start-cluster.ts';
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
import { startManagedCluster } from '../testing/start-managed-cluster.ts';

const CLAIM = '/apis/coordination.k8s.io/v1/namespaces/default/leases/scalesafe';
const POLICIES = '/apis/admissionregistration.k8s.io/v1/validatingadmissionpolicies';
const PATIENT = { timeout: 60_000, interval: 200 };

describe.skipIf(!hasBinaries('kube-controller-manager', 'kube-scheduler'))('a cluster with its own controllers', () => {
  let managed;
  const join = (kubeconfig = managed.kubeconfig) => startCluster({ name: 'kubeconfig', kubeconfig });
  const inventory = () =>
    Promise.all(
      [
        NODES,
        '/api/v1/namespaces',
        DEFINITIONS,
        POLICIES,
        '/apis/coordination.k8s.io/v1/namespaces/default/leases',
      ].map((path) => names(managed.api, path)),
    );

  beforeAll(async () => {
    managed = await startManagedCluster();
  });
  afterAll(() => managed?.stop());

  /**
   * Creates an object for each of the cluster's controllers to act on. Returns a function that reads back all that they
   * might change.
   */
  async function furnish(api, namespace, nodeName) {
    const apps = `/apis/apps/v1/namespaces/${namespace}`;
    const budgets = `/apis/policy/v1/namespaces/${namespace}/poddisruptionbudgets`;
    const selector = { matchLabels: { app: 'a' } };
    const template = { metadata: { labels: selector.matchLabels }, spec: pod('').spec };
    const ownerReferences = [{ apiVersion: 'apps/v1', kind: 'ReplicaSet', name: 'gone', uid: 'gone' }];
    await create(api, NODES, node(nodeName));
    await create(api, podsIn(namespace), pod('pending'));
    await create(api, podsIn(namespace), pod('orphan', { nodeName }, { ownerReferences }));
    await create(api, `${apps}/replicasets`, { metadata: { name: 'a' }, spec: { replicas: 1, selector, template } });
    await create(api, `${apps}/daemonsets`, { metadata: { name: 'a' }, spec: { selector, template } });
    await create(api, budgets, { metadata: { name: 'a' }, spec: { selector, minAvailable: 0 } });
    return async () => {
      const { spec, status } = await get(api, `${NODES}/${nodeName}`);
      const pods = (await get(api, podsIn(namespace))).items;
      const has = (test) => pods.some(({ metadata }) => test(metadata));
      return {
        unready: status.conditions[0].status !== 'True',
        tainted: spec.taints !== undefined,
        scheduled: pods.some(({ metadata, status }) => metadata.name === 'pending' && status.conditions),
        collected: !has(({ name, deletionTimestamp }) => name === 'orphan' && !deletionTimestamp),
        replicated: has(({ ownerReferences }) => ownerReferences?.[0].name === 'a'),
        daemonsCounted: (await get(api, `${apps}/daemonsets/a`)).status.observedGeneration !== undefined,
        budgetRewritten: (await get(api, `${budgets}/a`)).status.observedGeneration !== undefined,
      };
    };
  }

  // This test comes first, because a fence stays in force for a moment after it is lowered.
  it("removes the pods and Events that reached a run's Node while no fence was up", async () => {
    const [name, events] = ['fake-ss0123ab', '/api/v1/namespaces/default/events'];
    await create(managed.api, podsIn('default'), pod('stray', { nodeName: name }));
    await create(managed.api, podsIn('default'), pod('bystander', { schedulerName: 'none' }));
    await create(managed.api, events, { metadata: { name: 'stray' }, involvedObject: { kind: 'Node', name } });
    await create(managed.api, events, { metadata: { name: 'kept' }, involvedObject: { kind: 'Node', name: 'own' } });
    await (await join()).stop();
    const left = [...(await names(managed.api, podsIn('default'))), ...(await names(managed.api, events))];
    expect(left).not.toContain('stray');
    expect(left).toEqual(expect.arrayContaining(['bystander', 'kept']));
  });

  it("keeps the cluster's own pods and Events off a run's Nodes, and leaves none behind", async () => {
    const daemonSets = '/apis/apps/v1/namespaces/kube-system/daemonsets';
    const labels = { app: 'proxy' };
    const spec = { tolerations: [{ operator: 'Exists' }], nodeSelector: { 'kubernetes.io/os': 'linux' } };
    const template = { metadata: { labels }, spec: pod('', spec).spec };
    const linux = (name) => ({ ...node(name), metadata: { name, labels: spec.nodeSelector } });
    const mentioning = async (path, word) =>
      (await get(managed.api, path)).items.filter((item) => JSON.stringify(item).includes(word));
    await create(managed.api, daemonSets, {
      metadata: { name: 'proxy' },
      spec: { selector: { matchLabels: labels }, template },
    });
    onTestFinished(() => statusOf(managed.api, 'DELETE', `${daemonSets}/proxy`));

    const cluster = await join();
    onTestFinished(cluster.stop);
    const tenancy = await lease(cluster);
    const ours = `fake${tenancy.nodeSuffix}`;
    await create(managed.api, NODES, linux('own'));
    await expect.poll(() => mentioning('/api/v1/pods', '"own"'), PATIENT).toHaveLength(1);
    await create(tenancy.api, NODES, linux(ours));
    const wanted = async () => (await get(managed.api, `${daemonSets}/proxy`)).status.desiredNumberScheduled;
    await expect.poll(wanted, PATIENT).toBe(2);
    expect(await mentioning('/api/v1/pods', ours)).toEqual([]);
    await create(managed.api, podsIn('default'), pod('unbound', { schedulerName: 'none' }));
    const binding = { metadata: { name: 'unbound' }, target: { name: ours } };
    expect(await statusOf(managed.api, 'POST', `${podsIn('default')}/unbound/binding`, binding)).toBe(403);

    await tenancy.release();
    await cluster.stop();
    // The node controller reports removals in order, so it has nothing left to say of ours once it reports this one.
    await statusOf(managed.api, 'DELETE', `${NODES}/own`);
    await expect.poll(() => mentioning('/api/v1/events', 'Removing Node own'), PATIENT).toHaveLength(1);
    expect(await mentioning('/api/v1/events', ours)).toEqual([]);
    expect(await mentioning('/api/v1/events', 'scalesafe-fence')).toEqual([]);
  });

  it("lets them do to others' objects what they cannot do to a tenancy's", async () => {
    const cluster = await join();
    onTestFinished(cluster.stop);
    const { api, namespace, nodeSuffix } = await lease(cluster);
    const ours = await furnish(api, namespace, `fake${nodeSuffix}`);
    const control = await furnish(managed.api, 'default', 'control');
    const all = (value) => ({
      unready: value,
      tainted: value,
      scheduled: value,
      collected: value,
      replicated: value,
      daemonsCounted: value,
      budgetRewritten: value,
    });
    await expect.poll(control, PATIENT).toEqual(all(true));
    expect(await ours()).toEqual(all(false));
    expect(await names(api, NODES)).toEqual([`fake${nodeSuffix}`]);

    const binding = { metadata: { name: 'pending' }, target: { name: `fake${nodeSuffix}` } };
    await create(api, `${podsIn(namespace)}/pending/binding`, binding);
    const eviction = { apiVersion: 'policy/v1', kind: 'Eviction', metadata: { name: 'pending' } };
    expect(await statusOf(api, 'POST', `${podsIn(namespace)}/pending/eviction`, eviction)).toBe(201);
  });

  it('takes one command at a time, clears up after a killed one, and leaves the cluster as it was', async () => {
    const before = await inventory();
    const killed = await join(await managed.kubeconfigAs('other', { as: 'other' }));
    const { api, namespace } = await lease(killed, [definition({ kind: 'Machine' })]);
    const metadata = { name: 'left', finalizers: ['example.com/hold'] };
    await create(api, NODES, { metadata, spec: { providerID: 'aws:///a/i-1' } });
    await create(api, `/apis/example.com/v1/namespaces/${namespace}/machines`, {
      apiVersion: 'example.com/v1',
      kind: 'Machine',
      metadata,
    });
    await expect(join()).rejects.toThrow('in use by another scalesafe command');

    await patch(managed.api, CLAIM, { spec: { holderIdentity: OWNER.replace(/\d+$/, '99999999') } });
    const next = await join();
    expect((await inventory()).slice(0, 3)).toEqual(before.slice(0, 3));
    await lease(next, [definition()]);
    await next.stop();
    expect(await inventory()).toEqual(before);
  });

  it("refuses a cluster that looks real, and never replaces the cluster's own definitions", async () => {
    await create(managed.api, DEFINITIONS, definition({ group: 'real.example', kind: 'Machine' }));
    await create(
      managed.api,
      NODES,
      node('kind-control-plane', { providerID: 'kind://docker/kind/kind-control-plane' }),
    );
    const before = await inventory();
    const cluster = await join();
    await expect(lease(cluster, [definition({ group: 'real.example', kind: 'Machine' })])).rejects.toThrow(
      'has its own',
    );
    await cluster.stop();

    const machine = { apiVersion: 'real.example/v1', kind: 'Machine', metadata: { name: 'theirs' } };
    await create(managed.api, '/apis/real.example/v1/namespaces/default/machines', machine);
    await expect(join()).rejects.toThrow('it has the Machine theirs');
    expect(await inventory()).toEqual(before);

    await create(managed.api, NODES, node('lookalike-ss123456'));
    await expect(join()).rejects.toThrow('is named like the Nodes of a run');

    await create(managed.api, NODES, node('cloud', { providerID: 'gce://project/zone/cloud' }));
    await expect(join()).rejects.toThrow('its Node cloud has the provider id gce://');
    expect(await checkCluster({ name: 'kubeconfig', kubeconfig: managed.kubeconfig })).toMatchObject({ usable: false });
  });

  it('says when the credentials are refused', async () => {
    await expect(join(await managed.kubeconfigAs('stale', { token: 'stale' }))).rejects.toThrow(
      'Renew the credentials',
    );
  });
});
