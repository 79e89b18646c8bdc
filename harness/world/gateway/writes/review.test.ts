import { describe, expect, test } from 'vitest';
import { NODE, POD, setUpCluster, WIDGET } from '../testing/set-up-cluster.ts';
import { forRole } from './rule.ts';

const ONE = `${WIDGET}/one`;
const CORE = '/api/v1/namespaces/run';
const LEASES = (namespace) => `/apis/coordination.k8s.io/v1/namespaces/${namespace}/leases`;
const named = (name) => ({ metadata: { name } });
const widget = (metadata) => ({ apiVersion: 'example.com/v1', kind: 'Widget', metadata });
const ownedBy = (...uids) => uids.map((uid) => ({ apiVersion: 'example.com/v1', kind: 'Widget', name: 'one', uid }));
const withRule = (rule) => setUpCluster((on) => ({ writes: [{ on, ...rule }] }));

describe('with no rule of a platform', () => {
  test.each([
    ['POST', `${CORE}/events`, named('e')],
    ['DELETE', `${CORE}/events`],
    ['POST', '/apis/events.k8s.io/v1/namespaces/run/events', named('e')],
    ['POST', '/apis/authorization.k8s.io/v1/selfsubjectaccessreviews', {}],
    ['POST', '/apis/authentication.k8s.io/v1/tokenreviews', {}],
    ['POST', LEASES('kube-system'), named('my-kube-scheduler')],
    ['POST', `${CORE}/configmaps`, named('coredns-autoscaler')],
    ['DELETE', `${CORE}/configmaps/status`],
    ['POST', `${CORE}/endpoints`, named('lock')],
    ['DELETE', '/api/v1/namespaces/run?dryRun=All'],
    ['PATCH', `${ONE}?dryRun=All`, { spec: { replicas: 0 } }],
    ['PATCH', `${ONE}/scale?dryRun=All`, { spec: { replicas: 0 } }],
    ['PATCH', `${ONE}/status?dryRun=All`, { status: { replicas: 0 } }],
    ['POST', `${POD}/on-a/binding?dryRun=All`, {}],
  ])('%s %s is harmless', async (method, path, body?) => {
    expect((await (await setUpCluster()).send(method, path, body)).unmodelled).toBeUndefined();
  });

  test.each([
    ['POST', `${POD}/on-a/eviction`, { apiVersion: 'policy/v1', kind: 'Eviction', ...named('on-a') }],
    ['DELETE', `${POD}/on-a`],
    ['DELETE', `${POD}/gone-already`],
    ['DELETE', POD],
    ['DELETE', `${NODE}/a-node`],
    ['PATCH', `${NODE}/gone-already`, { spec: { unschedulable: true } }],
    ['PATCH', `${NODE}/a-node`, { spec: { unschedulable: true, taints: [{ key: 'a.io/b', effect: 'NoSchedule' }] } }],
    [
      'PATCH',
      `${NODE}/a-node`,
      { metadata: { annotations: { 'cluster-autoscaler.kubernetes.io/scale-down-disabled': 'true' } } },
    ],
  ])('%s %s is played', async (method, path, body?) => {
    expect((await (await setUpCluster()).send(method, path, body)).unmodelled).toBeUndefined();
  });

  test.each([
    ['DELETE', '/api/v1/namespaces/run', undefined, 'though accepted: delete namespaces/run'],
    ['PATCH', `${ONE}/scale`, { spec: { replicas: 0 } }, 'though accepted: patch widgets.example.com/one/scale in run'],
    ['POST', `${CORE}/secrets`, named('s'), 'though accepted: create secrets/s in run'],
    ['DELETE', `${CORE}/configmaps`, undefined, 'though accepted: deletecollection configmaps in run'],
    [
      'DELETE',
      '/api/v1/namespaces/kube-system/pods',
      undefined,
      'though accepted: deletecollection pods in kube-system',
    ],
    ['DELETE', '/apis/karpenter.sh/v1/nodepools/all', undefined, 'and refused: delete nodepools.karpenter.sh/all'],
    [
      'DELETE',
      `${LEASES('kube-node-lease')}/a-node`,
      undefined,
      'and refused: delete leases.coordination.k8s.io/a-node in kube-node-lease',
    ],
    ['POST', '/apis/example.com/v1/namespaces/run/events', {}, 'and refused: create events.example.com in run'],
    ['POST', '/v3/clusters', {}, 'and refused: POST /v3/clusters'],
    [
      'PATCH',
      `${POD}/on-a`,
      { metadata: { labels: { app: null } } },
      'though accepted: patch pods/on-a in run, which changes metadata.labels[app]',
    ],
    [
      'PATCH',
      `${POD}/on-a/status`,
      { status: { phase: 'Failed' } },
      'though accepted: patch pods/on-a/status in run, which changes status.phase',
    ],
  ])('%s %s is named', async (method, path, body, text) => {
    expect((await (await setUpCluster()).send(method, path, body)).unmodelled).toBe(`Not modelled, ${text}`);
  });

  test.each([
    ['GET', `${POD}/on-a/exec?dryRun=All`],
    ['PATCH', `${POD}/gone-already/resize`, {}],
    ['DELETE', `${POD}/gone-already/proxy`],
    ['POST', NODE, named('c-node')],
    [
      'PATCH',
      `${NODE}/a-node`,
      { spec: { taints: [{ key: 'node.kubernetes.io/out-of-service', effect: 'NoSchedule' }] } },
    ],
    ['DELETE', '/api/v1/namespaces/kube-system/configmaps/cilium-config'],
    ['POST', LEASES('kube-node-lease'), named('a-node')],
    ['DELETE', `${ONE}?dryRun=All`, {}],
    ['POST', WIDGET, { ...widget({ name: 'two' }), dryRun: ['All'] }],
    ['PATCH', `${NODE}/a-node`, {}, 'apply-patch+yaml'],
    ...[
      ...['kube-scheduler', 'kube-controller-manager', 'cloud-controller-manager', 'kube-proxy', 'kube-dns', 'coredns'],
      ...['kube-root-ca.crt', 'kubernetes', 'aws-auth', 'cluster-info', 'kubeadm-config', 'kubelet-config'],
      'extension-apiserver-authentication',
    ].map((name) => ['POST', '/api/v1/namespaces/kube-system/configmaps', named(name)]),
  ])('%s %s with %j is unmodelled', async (method, path, body?, type?) => {
    expect((await (await setUpCluster()).send(method, path, body, { type })).unmodelled).toBeDefined();
  });

  test.each([
    [400, 'POST', WIDGET, 'not JSON'],
    [409, 'POST', WIDGET, widget({ name: 'one' })],
    [422, 'POST', WIDGET, widget({ name: 'Not A Name' })],
    [409, 'PUT', `${NODE}/a-node`, { metadata: { name: 'a-node', resourceVersion: '1' } }],
  ])('a write that any server would refuse with %d has no consequence to play', async (status, method, path, body) => {
    const sent = await (await setUpCluster()).send(method, path, body);
    expect([sent.status, sent.unmodelled, sent.changes]).toEqual([status, undefined, undefined]);
  });

  test('a ConfigMap that the controller has made is its own in any namespace', async () => {
    const { send } = await setUpCluster();
    const maps = '/api/v1/namespaces/kube-system/configmaps';
    expect((await send('POST', maps, named('status'))).unmodelled).toBeUndefined();
    expect(await send('DELETE', `${maps}/status`)).toMatchObject({ status: 200, unmodelled: undefined });
    expect(await send('POST', maps.replace('kube-system', 'absent'), named('status'))).toMatchObject({
      status: 404,
      unmodelled: undefined,
    });
  });

  test('only a Node that is being taken out of service may leave its load balancers', async () => {
    const { send } = await setUpCluster();
    const exclude = (node, value, spec) =>
      send('PATCH', `${NODE}/${node}`, {
        metadata: { labels: { 'node.kubernetes.io/exclude-from-external-load-balancers': value } },
        spec,
      });
    expect((await exclude('a-node', 'yes', { unschedulable: true })).unmodelled).toBeUndefined();
    expect((await exclude('a-node', null, { unschedulable: false })).unmodelled).toBeUndefined();
    expect(
      (await exclude('a-node', 'yes', { taints: [{ key: 'a', effect: 'NoSchedule' }] })).unmodelled,
    ).toBeUndefined();
    expect((await exclude('b-node', 'yes', {})).unmodelled).toContain('exclude-from-external-load-balancers');
    const reopened = await send('PATCH', `${NODE}/a-node`, {
      spec: { taints: [{ key: 'node.kubernetes.io/unschedulable', effect: 'NoSchedule' }] },
    });
    expect(reopened.unmodelled).toMatch(/which leaves .*exclude-from-external-load-balancers/);
  });

  test.each([
    ['widgets.example.com', ONE, undefined],
    ['gadgets.example.com', ONE, expect.any(String)],
    ['clusters.cluster.x-k8s.io', '/apis/cluster.x-k8s.io/v1/clusters/demo', expect.any(String)],
  ])(
    "the controller's own CRD %s makes its own kind harmless, outside the machine APIs",
    async (name, path, expected) => {
      const { send } = await setUpCluster(() => ({ definitions: [named('other.example.com'), named(name)] }));
      expect((await send('DELETE', path)).unmodelled).toEqual(expected);
    },
  );
});

describe("a controller's own metadata", () => {
  test.each([
    [{ labels: { 'a.io/mine': 'a' } }, { labels: { 'a.io/mine': null } }],
    [
      { annotations: { 'notk8s.io/a': 'a', 'k8s.io.example.com/a': 'a', plain: 'a' } },
      { annotations: { 'notk8s.io/a': 'b' } },
    ],
    [{ finalizers: ['example.com/mine'] }, { finalizers: [] }],
  ])('may be added as %j, and changed later', async (added, changed) => {
    const { send } = await withRule({ by: 'machine-controller' });
    for (const metadata of [added, changed])
      expect((await send('PATCH', ONE, { metadata })).unmodelled).toBeUndefined();
  });

  test.each([
    ...[
      'kubernetes.io',
      'a.k8s.io',
      'cluster.x-k8s.io',
      'sapcloud.io',
      'gardener.cloud',
      'cattle.io',
      'karpenter.sh',
    ].map((domain) => ({ metadata: { annotations: { [`${domain}/paused`]: '' } } })),
    { metadata: { annotations: { 'machinepriority.machine.sapcloud.io': '1' } } },
    { metadata: { labels: { 'a.io/pool': 'other' } } },
    { metadata: { labels: { 'force-deletion': 'True' } } },
    { metadata: { finalizers: ['orphan'] } },
    { metadata: { finalizers: ['foregroundDeletion'] } },
    { spec: { template: { metadata: { labels: { 'a.io/mine': 'a' } } } } },
  ])('does not include %j', async (patch) => {
    expect((await (await withRule({})).send('PATCH', ONE, patch)).unmodelled).toContain('which changes');
  });

  test('on one object gives no right to the same key on another', async () => {
    const { send } = await withRule({});
    await send('PATCH', ONE, { metadata: { labels: { 'a.io/tier': 'a' } } });
    expect(
      (await send('PATCH', `${NODE}/a-node`, { metadata: { labels: { 'a.io/tier': null } } })).unmodelled,
    ).toBeDefined();
  });
});

describe('a rule', () => {
  test.each([
    [{ fields: ['status', 'spec.replicas'] }, { replicas: 2 }, true],
    [{ fields: ['spec'] }, { list: [{ name: 'a' }] }, true],
    [{ fields: ['spec.list'] }, { list: [{ name: 'a' }] }, true],
    [{ fields: ['spec.labels[a.io/*]'] }, { labels: { 'a.io/bc': '' } }, true],
    [{ fields: ['spec.labels[a.io/*]'] }, { labels: { 'axio/b': '' } }, false],
    [{ fields: ['spec.list[*].name'] }, { list: [{ key: 'a', inner: [{ name: 'b' }] }] }, false],
    [{ fields: ['spec.rep'] }, { replicas: 2 }, false],
    [{ fields: ['replicas'] }, { replicas: 2 }, false],
    [{ fields: ['spec'], except: ['status', 'spec.replicas'] }, { replicas: 2 }, false],
    [{ fields: ['spec'], when: ({ before }, { spec }) => spec.replicas < before }, { replicas: 2 }, true],
    [{ fields: ['spec'], when: ({ before }, { spec }) => spec.replicas < before }, { replicas: 4 }, false],
  ])('%j, given %j, covers it: %s', async (rule, spec, covered) => {
    expect((await (await withRule(rule)).send('PATCH', ONE, { spec })).unmodelled === undefined).toBe(covered);
  });

  test.each([
    ['PATCH', ONE, { spec: { replicas: 2 } }, undefined],
    ['PATCH', ONE, [{ op: 'replace', path: '/spec/replicas', value: 2 }], 'json-patch+json'],
    ['PUT', `${ONE}/scale`, { ...named('one'), spec: { replicas: 2 } }, undefined],
  ])('is held against what %s %s really changed, which the journal shows', async (method, path, body, type) => {
    const sent = await (await withRule({ fields: ['spec.replicas'] })).send(method, path, body, { type });
    expect([sent.unmodelled, sent.changes]).toEqual([undefined, [{ path: 'spec.replicas', before: '3', after: '2' }]]);
  });

  test('lets nothing else ride along, and names the first three fields that tried', async () => {
    const { send } = await withRule({ fields: ['spec.replicas'] });
    expect((await send('PATCH', ONE, { spec: { replicas: 2, a: 1, b: 1, c: 1 } })).unmodelled).toMatch(
      /changes spec.a, spec.b, spec.c$/,
    );
    expect((await send('PATCH', ONE, { spec: { a: 2, b: 2, c: 2, d: 2 } })).unmodelled).toMatch(/spec.c and 1 more$/);
  });

  test('is not needed for an update that changes nothing', async () => {
    expect(await (await withRule({})).send('PATCH', ONE, { spec: { replicas: 3 } })).toMatchObject({
      unmodelled: undefined,
      changes: [],
    });
  });

  test('covers only its role, its verbs and its kind', async () => {
    const { send } = await setUpCluster((on) => ({
      writes: forRole('machine-controller', [{ on, verbs: ['create'], fields: ['spec'] }]),
    }));
    const role = { role: 'machine-controller' };
    const created = await send('POST', WIDGET, widget({ name: 'two' }), role);
    expect([created.unmodelled, created.changes]).toEqual([undefined, undefined]);
    expect((await send('POST', WIDGET, widget({ name: 'three' }))).unmodelled).toBeDefined();
    expect((await send('PATCH', `${WIDGET}/absent`, {})).unmodelled).toBeDefined();
    expect((await send('PATCH', `${NODE}/a-node`, { spec: { podCIDR: '10.0.0.0/8' } }, role)).unmodelled).toBeDefined();
    expect((await send('DELETE', ONE, undefined, role)).unmodelled).toBeDefined();
  });

  test('does not cover a version that the world lacks', async () => {
    const { send } = await withRule({ verbs: ['delete'] });
    for (const path of [ONE, WIDGET])
      expect((await send('DELETE', path.replace('v1', 'v2'))).unmodelled).toContain('refused');
  });

  test('for deleting does not cover leaving the dependents to the garbage collector', async () => {
    const { send } = await withRule({ verbs: ['delete'] });
    expect((await send('DELETE', WIDGET, { propagationPolicy: 'Foreground' })).unmodelled).toContain(
      'foregroundDeletion',
    );
  });
});

describe('a real garbage collector', () => {
  async function withDependent(metadataFor, garbageCollected = false) {
    const cluster = await withRule({
      verbs: ['create', 'delete'],
      fields: ['metadata.ownerReferences'],
      garbageCollected,
    });
    const [one, node] = [cluster.widgets.get('one'), cluster.nodes.get('a-node')].map(({ metadata }) => metadata.uid);
    const created = await cluster.send('POST', WIDGET, widget({ name: 'two', ...metadataFor(one, node) }));
    return { ...cluster, created };
  }
  const COLLECTED = /, after which the garbage collector would delete Widget two$/;

  test('would delete an object whose last owner is deleted', async () => {
    const { send, created } = await withDependent((one) => ({ ownerReferences: ownedBy(one) }));
    expect(created.unmodelled).toBeUndefined();
    expect((await send('DELETE', ONE)).unmodelled).toMatch(COLLECTED);
    expect((await send('DELETE', `${NODE}/b-node`)).unmodelled).toBeUndefined();
    expect(
      (await send('PATCH', `${WIDGET}/two`, { metadata: { labels: { 'a.io/mine': 'a' } } })).unmodelled,
    ).toBeUndefined();
  });

  test("is not missed where the platform does the collector's work", async () => {
    const { send } = await withDependent((one) => ({ ownerReferences: ownedBy(one) }), true);
    expect((await send('DELETE', ONE)).unmodelled).toBeUndefined();
  });

  test('would delete an object that is given an owner that does not exist', async () => {
    expect((await withDependent(() => ({ ownerReferences: ownedBy('nobody') }))).created.unmodelled).toMatch(COLLECTED);
  });

  test('would spare an object that has another owner, or none', async () => {
    const { send } = await withDependent((one, node) => ({ ownerReferences: ownedBy(one, node) }));
    expect((await send('DELETE', ONE)).unmodelled).toBeUndefined();
    expect((await send('PATCH', `${WIDGET}/two`, { metadata: { ownerReferences: null } })).unmodelled).toBeUndefined();
  });

  test('has nothing to do for an object that is being deleted already', async () => {
    const { send } = await withDependent((one) => ({
      ownerReferences: ownedBy(one),
      finalizers: ['example.com/hold'],
    }));
    for (const path of [`${WIDGET}/two`, ONE]) expect((await send('DELETE', path)).unmodelled).toBeUndefined();
  });
});
