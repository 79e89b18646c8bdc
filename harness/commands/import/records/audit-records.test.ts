import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { reproduce } from '../../repro/reproduce.ts';
import { importFrom } from './testing/import-from.ts';

const at = (seconds) => new Date(Date.UTC(2025, 2, 4, 9, 0, seconds)).toISOString();
const CAPI = '/apis/cluster.x-k8s.io/v1beta1/namespaces/shop';
const GARDENER = '/apis/machine.sapcloud.io/v1alpha1/namespaces/shop';
const MARK = { 'cluster.x-k8s.io/delete-machine': 'yes' };

const call = (seconds, verb, requestURI, more = {}) => ({
  ...{
    apiVersion: 'audit.k8s.io/v1',
    auditID: `${seconds}-${requestURI}`,
    stage: 'ResponseComplete',
    verb,
    requestURI,
  },
  ...{ requestReceivedTimestamp: at(seconds), responseStatus: { code: 200 } },
  ...{ user: { username: 'system:serviceaccount:kube-system:cluster-autoscaler' }, ...more },
});
const machine = (name, annotations = {}) => ({
  kind: 'Machine',
  metadata: { name, annotations, creationTimestamp: at(-9000), labels: { 'cluster.x-k8s.io/deployment-name': 'web' } },
  status: { phase: 'Running', lastUpdated: at(-8000) },
});
const scaleOf = (replicas) => ({ kind: 'Scale', spec: { replicas } });
const read = (seconds, size) =>
  call(seconds, 'get', `${CAPI}/machinedeployments/web/scale`, { responseObject: scaleOf(size) });
const scale = (seconds, size, more = {}) =>
  call(seconds, 'update', `${CAPI}/machinedeployments/web/scale`, { requestObject: scaleOf(size), ...more });
const mark = (seconds, name, requestObject: object = machine(name, MARK)) =>
  call(seconds, 'patch', `${CAPI}/machines/${name}`, { requestObject });
const machines = ['a', 'b', 'c', 'd'].map((name) => machine(name));
const firstDecrement = [read(0, 4), mark(1, 'a'), scale(2, 3)];
const OPERATOR = { user: { username: 'kubernetes-admin' } };

describe('an audit log', () => {
  it("shows a second decrement for one machine, also in CloudWatch's wrapping", async () => {
    const events = [...firstDecrement, scale(300, 2)].map((one) => ({ timestamp: 1, message: JSON.stringify(one) }));
    const { said } = await importFrom(JSON.stringify({ events }), machines);
    expect(said).toMatch(/shown to break an invariant: at 2025-03-04T09:05:00Z user-1 lowered pool-1 3 -> 2 /);
  });

  it('shows it too if a read that began earlier already has the new size', async () => {
    const racing = { ...read(299, 2), stageTimestamp: at(301) };
    const { said } = await importFrom([...firstDecrement, racing, scale(300, 2)], machines);
    expect(said).toMatch(/shown to break an invariant: .* lowered pool-1 3 -> 2 /);
  });

  const jsonPatch = [{ op: 'add', path: '/metadata/annotations/cluster.x-k8s.io~1delete-machine', value: 'yes' }];
  const deletion = { ...OPERATOR, responseObject: machine('b', MARK) };
  it.each([
    ['a second machine was marked', [mark(299, 'b'), scale(300, 2)]],
    ['it was marked by a JSON Patch', [mark(299, 'b', jsonPatch), scale(300, 2)]],
    ['its mark has no body', [call(299, 'update', `${CAPI}/machines/b`), scale(300, 2)]],
    ['it was marked before the log begins', [scale(300, 2), call(301, 'delete', `${CAPI}/machines/b`, deletion)]],
    ['the operator lowered the pool', [scale(300, 2, OPERATOR)]],
    ["a person acted as the autoscaler's account", [scale(300, 2, { userAgent: 'kubectl/v1.30.0' })]],
    ['the write was refused', [scale(300, 2, { responseStatus: { code: 409 } })]],
    ['the write has no answer', [scale(300, 2, { stage: 'RequestReceived', responseStatus: undefined })]],
    ['the write was a dry run', [scale(300, 2, { requestURI: `${CAPI}/machinedeployments/web/scale?dryRun=All` })]],
    ['a write without a body came between', [scale(200, 1, { ...OPERATOR, requestObject: undefined }), scale(300, 2)]],
  ])('neither accuses nor suspects if %s', async (_, later) => {
    const { said } = await importFrom([...firstDecrement, ...later], machines);
    expect(said).toMatch(/show no write that breaks an invariant.*\nNot in the records/);
  });

  it.each([
    ['was being deleted already', { metadata: { ...machine('d').metadata, deletionTimestamp: at(-60) } }],
    ['is of another cluster', { metadata: { ...machine('d').metadata, namespace: 'other' } }],
  ])('does not count a Machine that %s', async (_, changed) => {
    const { said } = await importFrom(
      [...firstDecrement, scale(300, 2)],
      [...machines.slice(0, 3), { ...machine('d'), ...changed }],
    );
    expect(said).toContain('show no write that breaks an invariant');
  });

  it('says that it does not follow a MachinePool', async () => {
    const { said } = await importFrom([scale(2, 3, { requestURI: `${CAPI}/machinepools/web/scale` })]);
    expect(said).toContain("the autoscaler's writes to machinepools");
  });

  it('does not judge a lowering if Machines are not logged', async () => {
    const { said } = await importFrom([read(0, 4), scale(2, 3)], machines);
    expect(said).toMatch(/show no write.*\nNot in the records. Which machines were chosen/);
  });

  it("reads Gardener's marks and limits from the MachineDeployment", async () => {
    const write = (seconds, replicas, marked) => {
      const annotations = {
        'node.machine.sapcloud.io/trigger-deletion-by-mcm': marked,
        'example.com/node-group-min-size': '2',
      };
      return call(seconds, 'update', `${GARDENER}/machinedeployments/web`, {
        requestObject: { metadata: { annotations }, spec: { replicas } },
      });
    };
    const { said } = await importFrom([write(0, 3, ''), write(9, 2, 'a'), write(19, 1, `a,b~${at(19)}`)]);
    expect(said).toMatch(/lowered pool-1 2 -> 1 .* floor: /);
    expect(said).not.toContain('Suspected');
  });

  const lease = (seconds, holderIdentity) =>
    call(seconds, 'update', '/apis/coordination.k8s.io/v1/namespaces/kube-system/leases/cluster-autoscaler', {
      requestObject: { spec: { holderIdentity } },
    });
  it.each([
    ['a restart', 'decrement-on-restart', [...firstDecrement, lease(3, 'one'), lease(30, 'two'), scale(40, 2)]],
    [
      'a lost reply',
      'decrement-on-retry',
      [read(0, 4), mark(1, 'a'), scale(2, 3, { responseStatus: { code: 504 } }), read(9, 3), scale(10, 2)],
    ],
  ])(
    'drafts %s, which only %s fails',
    async (_, defect, log) => {
      const { out } = await importFrom(log, machines);
      const verdictWith = async (options) =>
        (await reproduce(join(out, 'incident.yaml'), { platform: 'cluster-api', ...options })).report.results[0]
          ?.verdict;
      expect([await verdictWith({ defect }), await verdictWith({})]).toEqual(['fail', 'pass']);
    },
    60_000,
  );
});
