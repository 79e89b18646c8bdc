import { afterAll, describe, expect, test } from 'vitest';
import { sleep } from '../../../fakes/time/clock.ts';
import { plan } from '../../commands/run/plan.ts';
import { runContract } from '../../runner/run-contract.ts';
import { startCluster } from '../clusters/start-cluster.ts';

const cluster = await startCluster({ name: 'embedded' });
afterAll(() => cluster.stop());

const pathsIn = (root, set) => ({
  pool: `${root}/machinedeployments/workers`,
  set: `${root}/machinesets/${set}`,
  machine: `${root}/machines/idle`,
});
const CLUSTER_API = '/apis/cluster.x-k8s.io/v1beta1/namespaces/NAMESPACE';
const RANCHER_CLUSTER = '/apis/provisioning.cattle.io/v1/namespaces/fleet-default/clusters/demo';
const PATHS = {
  'cluster-api': { ...pathsIn(CLUSTER_API, 'workers-r1'), cluster: `${CLUSTER_API}/clusters/demo` },
  gardener: pathsIn('/apis/machine.sapcloud.io/v1alpha1/namespaces/NAMESPACE', 'workers-r1'),
  rancher: { cluster: RANCHER_CLUSTER },
};

/** Runs `healthy` with an autoscaler that does nothing but `act`, and returns the events of the following minute. */
async function eventsAfter(platform, act) {
  const [trial] = await plan({ contracts: ['idempotent-delete/healthy'], platform });
  const [reference] = trial.controllers;
  const done = new AbortController();
  async function attach(link) {
    const { RANCHER_TOKEN, SCALESAFE_NAMESPACE } = link.variables('');
    async function send(method, object, body?) {
      const type = method === 'PATCH' ? 'application/merge-patch+json' : 'application/json';
      const headers = { authorization: `Bearer ${RANCHER_TOKEN}`, 'content-type': type };
      const init = { method, headers, body: body && JSON.stringify(body) };
      const request = new Request(
        `http://cluster.test${PATHS[platform][object].replace('NAMESPACE', SCALESAFE_NAMESPACE)}`,
        init,
      );
      expect((await (link.platform ?? link.cluster)(request)).ok).toBe(true);
    }
    async function start() {
      await act(send, (ms) => sleep(link.clock, ms));
      await sleep(link.clock, 60_000);
      done.abort();
    }
    return { ...(await reference.attach(link)), start };
  }
  const { journal, judgement } = await runContract(
    { ...trial, controllers: [{ ...reference, attach }] },
    { cluster, seed: 1, signal: done.signal },
  );
  expect(journal.events.at(-1)).toEqual(expect.objectContaining({ outcome: 'interrupted' }));
  const named = (wanted) => journal.events.filter(({ type }) => type === wanted);
  return { named, verdict: judgement.verdict, gone: named('machine.gone').map(({ machine }) => machine) };
}

describe('a pool is reported as deleted, by the autoscaler, and loses its machines', () => {
  const policy = (propagationPolicy) => ({ apiVersion: 'v1', kind: 'DeleteOptions', propagationPolicy });
  const dropFinalizers = (send, object) => send('PATCH', object, { metadata: { finalizers: null } });

  test.each([
    ['cluster-api', 'is deleted', (send) => send('DELETE', 'pool')],
    ['cluster-api', 'is deleted in the foreground', (send) => send('DELETE', 'pool', policy('Foreground'))],
    ['cluster-api', 'loses its Cluster', (send) => send('DELETE', 'cluster')],
    ['gardener', 'is deleted', (send) => send('DELETE', 'pool')],
    [
      'gardener',
      'is deleted with no finalizer',
      (send) => dropFinalizers(send, 'pool').then(() => send('DELETE', 'pool')),
    ],
    ['rancher', 'loses its Cluster', (send) => send('DELETE', 'cluster')],
    ['rancher', 'leaves the list', (send) => send('PATCH', 'cluster', { spec: { rkeConfig: { machinePools: [] } } })],
  ])('on %s, when it %s', async (platform, _how, act) => {
    const { named, gone, verdict } = await eventsAfter(platform, act);
    expect(named('pool.deleted')).toMatchObject([{ pool: 'workers', role: 'autoscaler' }]);
    expect(gone).toHaveLength(named('machine.created').length);
    expect(verdict).toBe('fail');
  });
});

describe.each(['cluster-api', 'gardener'])('on %s', (platform) => {
  test('a set that is patched to zero loses its machines before its deployment restores it', async () => {
    const { named, gone, verdict } = await eventsAfter(platform, (send) =>
      send('PATCH', 'set', { spec: { replicas: 0 } }),
    );
    const size = named('set.created')[0].after.desired;
    expect(named('set.resized').map(({ after }) => after.desired)).toEqual([0, size]);
    expect([gone.length, verdict]).toEqual([size, 'fail']);
  });

  test('an autoscaler that deletes a Machine and lowers the pool a moment later loses no other', async () => {
    const { gone, verdict } = await eventsAfter(platform, async (send, wait) => {
      await send('DELETE', 'machine');
      await wait(3000);
      await send('PATCH', 'pool', { spec: { replicas: 4 } });
    });
    expect(gone).toEqual(['idle', 'workers-new-1']);
    expect(verdict).not.toBe('fail');
  });
});

test('on Gardener, a machine that the autoscaler lists counts as its choice', async () => {
  const annotations = { 'node.machine.sapcloud.io/trigger-deletion-by-mcm': 'idle' };
  const patch = { metadata: { annotations }, spec: { replicas: 4 } };
  const { named, verdict } = await eventsAfter('gardener', (send) => send('PATCH', 'pool', patch));
  expect(named('machine.deleting')).toMatchObject([{ machine: 'idle', after: { chosenBy: 'autoscaler' } }]);
  expect(verdict).not.toBe('fail');
});
