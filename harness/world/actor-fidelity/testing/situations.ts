import { nodeConditions, PLAIN_NODE } from '../../../../fakes/kubernetes/actors/node-object.ts';
import { SERVES_LABEL } from '../../../../fakes/kubernetes/actors/objects.ts';
import { must } from '../../clusters/must.ts';

const PODS = '/api/v1/namespaces/default/pods';
const BUDGETS = '/apis/policy/v1/namespaces/default/poddisruptionbudgets';

const patch = (side, path, body) =>
  must(side, { method: 'PATCH', path, contentType: 'application/merge-patch+json', body });
const setSpec = (side, node, spec) => patch(side, `/api/v1/nodes/${node}`, { spec });
const setReady = (side, node, ready) =>
  patch(side, `/api/v1/nodes/${node}/status`, { status: { conditions: nodeConditions(undefined, ready, Date.now()) } });

function addNode(side, name, { serves = name, taints = [], ...size } = {}) {
  const capacity = { ...PLAIN_NODE.capacity, ...size };
  const body = {
    metadata: { name, labels: { [SERVES_LABEL]: serves, 'kubernetes.io/hostname': name } },
    spec: { taints },
    status: { capacity, allocatable: capacity, conditions: nodeConditions(undefined, true, Date.now()) },
  };
  return must(side, { method: 'POST', path: '/api/v1/nodes', body });
}

/** Each app can run on one Node at most, because the two schedulers rank Nodes differently on purpose. */
const deploy = (side, app, needs, { replicas = 1, ...rest } = {}) =>
  side.deploy({ load: 'movable', app, needs, graceSeconds: 600, ...rest }, replicas);

const addBudget = (side, name, app, limit) =>
  must(side, {
    method: 'POST',
    path: BUDGETS,
    body: { metadata: { name }, spec: { ...limit, selector: { matchLabels: { app } } } },
  });

async function podOf(side, app, { stopping = false } = {}) {
  const { items } = await must(side, { method: 'GET', path: `${PODS}?labelSelector=app%3D${app}` });
  return items.find(({ metadata, spec }) => spec.nodeName && Boolean(metadata.deletionTimestamp) === stopping).metadata;
}

async function evict(side, app) {
  const { name } = await podOf(side, app);
  const body = { apiVersion: 'policy/v1', kind: 'Eviction', metadata: { name } };
  return (await side.call({ method: 'POST', path: `${PODS}/${name}/eviction`, body })).status;
}

async function finishStopping(side, app) {
  const { name } = await podOf(side, app, { stopping: true });
  await must(side, { method: 'DELETE', path: `${PODS}/${name}?gracePeriodSeconds=0` });
}

const GPU = { key: 'gpu', value: 'big', effect: 'NoSchedule' };
const REPAIR = { key: 'repair', effect: 'NoExecute' };

/** Done in this order to both sides. What a situation returns is compared too. */
export const SITUATIONS = {
  async 'Nodes join'(side) {
    for (const name of ['web', 'batch', 'repaired', 'broken', 'cut-off', 'logs']) await addNode(side, name);
    await addNode(side, 'small', { cpu: '2', memory: '4Gi' });
    await addNode(side, 'crowded', { pods: '2' });
    await addNode(side, 'gpu', { taints: [GPU] });
    await addNode(side, 'unloved', { taints: [{ key: 'soon', effect: 'PreferNoSchedule' }] });
  },
  async 'pods are placed by CPU, memory, count, selector and taint'(side) {
    await deploy(side, 'by-cpu', 'small', { replicas: 3, requests: { cpu: 1 } });
    await deploy(side, 'by-memory', 'batch', { replicas: 3, requests: { memory: '6Gi' } });
    await deploy(side, 'by-count', 'crowded', { replicas: 3 });
    await deploy(side, 'nowhere', 'no-such-pool');
    await deploy(side, 'soft', 'unloved');
    await deploy(side, 'intolerant', 'gpu');
    await deploy(side, 'wrong-value', 'gpu', { tolerations: [{ ...GPU, value: 'small' }] });
    await deploy(side, 'wrong-effect', 'gpu', { tolerations: [{ ...GPU, effect: 'NoExecute' }] });
    await deploy(side, 'equal', 'gpu', { tolerations: [GPU] });
    await deploy(side, 'exists', 'gpu', { tolerations: [{ key: 'gpu', operator: 'Exists' }] });
    await deploy(side, 'web', 'web', { replicas: 3 });
    await deploy(side, 'bare', 'web', { load: 'pinned' });
    await deploy(side, 'at-once', 'repaired');
    await deploy(side, 'soon', 'repaired', { tolerations: [{ ...REPAIR, tolerationSeconds: 1 }] });
    await deploy(side, 'never', 'repaired', { tolerations: [{ operator: 'Exists' }] });
    await deploy(side, 'agent', undefined, { load: 'daemon', machine: 'logs' });
  },
  async 'budgets of every form get a status'(side) {
    await addBudget(side, 'one-down', 'web', { maxUnavailable: 1 });
    await addBudget(side, 'half-down', 'by-cpu', { maxUnavailable: '50%' });
    await addBudget(side, 'half-up', 'by-memory', { minAvailable: '50%' });
    await addBudget(side, 'one-up', 'by-count', { minAvailable: 1 });
    await addBudget(side, 'ownerless', 'bare', { maxUnavailable: 1 });
    await addBudget(side, 'empty', 'no-such-app', { minAvailable: 2 });
  },
  'a cordoned Node is tainted': (side) => setSpec(side, 'web', { unschedulable: true }).then(() => {}),
  'an eviction uses the budget up, and the replacement has nowhere to go': (side) => evict(side, 'web'),
  async 'the next eviction is refused, and the budget refills once the replacement runs'(side) {
    const status = await evict(side, 'web');
    await setSpec(side, 'web', { unschedulable: false });
    return status;
  },
  async 'a delete is not refused by an exhausted budget'(side) {
    const status = await evict(side, 'bare');
    await must(side, { method: 'DELETE', path: `${PODS}/${(await podOf(side, 'bare')).name}` });
    return status;
  },
  'a stopping pod keeps its room': (side) => evict(side, 'by-cpu'),
  'and gives it up when it has gone': (side) => finishStopping(side, 'by-cpu'),
  'a changed budget is computed anew': (side) =>
    patch(side, `${BUDGETS}/one-down`, { spec: { maxUnavailable: 0 } }).then(() => {}),
  'a NoExecute taint deletes the pods that do not tolerate it': (side) =>
    setSpec(side, 'repaired', { taints: [REPAIR] }).then(() => {}),
  async 'a DaemonSet pod is not replaced on a tainted Node'(side) {
    await setSpec(side, 'logs', { taints: [GPU] });
    await evict(side, 'agent');
  },
  'even when it has gone': (side) => finishStopping(side, 'agent'),
  'but it is on a cordoned one': (side) => setSpec(side, 'logs', { taints: null, unschedulable: true }).then(() => {}),
  async 'unready and unreachable Nodes are tainted'(side) {
    await setReady(side, 'broken', false);
    await setReady(side, 'cut-off', 'unknown');
  },
  async 'and take no pods'(side) {
    await deploy(side, 'waits', 'broken');
  },
  async 'until they recover'(side) {
    await setReady(side, 'broken', true);
    await setReady(side, 'cut-off', false);
  },
};
