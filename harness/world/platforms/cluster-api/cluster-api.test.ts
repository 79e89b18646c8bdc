import { afterAll, describe, expect, test } from 'vitest';
import { machineDefinitions } from '../../../../fakes/cluster-api/definitions.ts';
import { plan } from '../../../commands/run/plan.ts';
import { titleOf } from '../../../contract/contract.ts';
import { UsageError } from '../../../model/usage-error.ts';
import { runContract } from '../../../runner/run-contract.ts';
import { startCluster } from '../../clusters/start-cluster.ts';
import { clusterApi } from './cluster-api.ts';

const cluster = await startCluster({ name: 'embedded' });
afterAll(() => cluster.stop());

const trialsOf = async (contracts, defect?) =>
  (await plan({ contracts, defect, platform: 'cluster-api' })).filter(({ unsupported }) => !unsupported);

function runWith(trial, changes, onEvent?) {
  const [controller, ...others] = trial.controllers;
  return runContract(
    { ...trial, controllers: [{ ...controller, ...changes }, ...others] },
    { cluster, seed: 1, onEvent },
  );
}

describe('as v1beta2', async () => {
  const options = { version: 'v1beta2' };
  const trials = await trialsOf(['priority-order', 'rollout-only-new', 'cluster-api-3417']);

  test.each(trials.map((trial) => [titleOf(trial.contract), trial]))(
    'the reference passes %s',
    async (_title, trial) => {
      const { judgement, journal } = await runWith(trial, { options });
      expect(judgement.verdict).toBe('pass');
      const versions = journal.events.flatMap(({ request }) => request?.path.match(/v1beta\d/) ?? []);
      expect(new Set(versions)).toEqual(new Set(['v1beta2']));
    },
  );

  test.each([
    ['no-extra-deletion[newest]', 'equal-priority'],
    ['cluster-api-3417', 'surge-ignores-deleting'],
    ['autoscaler-8494', 'lowers-during-rollout'],
  ])('%s fails %s', async (contract, defect) => {
    const [trial] = await trialsOf([contract], defect);
    expect((await runWith(trial, { options })).judgement.verdict).toBe('fail');
  });
});

describe('the proof of a turn', () => {
  /** The sound reference, with the status that it writes on Machines falsified in transit. */
  async function verdictWith(falsify) {
    const [trial] = await trialsOf(['cluster-api-9334']);
    const attach = (link) =>
      trial.controllers[0].attach({
        ...link,
        async cluster(request) {
          if (!/\/machines\/[^/]+\/status/.test(request.url)) return link.cluster(request);
          const { status, ...rest } = await request.json();
          const body = JSON.stringify({ ...rest, status: falsify(status) });
          return link.cluster(new Request(request.url, { method: request.method, headers: request.headers, body }));
        },
      });
    return (await runWith(trial, { attach })).judgement.verdict;
  }

  test('is given by a controller that writes a true status', async () => {
    expect(await verdictWith((status) => status)).toBe('pass');
  });

  test('is still given when a failed reconcile writes the phase alone', async () => {
    let writes = 0;
    const failing = (status) => (++writes === 4 ? { ...status, observedGeneration: undefined } : status);
    expect(await verdictWith(failing)).toBe('pass');
  });

  test('is not given by sets and deployments alone', async () => {
    expect(await verdictWith((status) => ({ ...status, observedGeneration: undefined }))).toBe('inconclusive');
  });

  test('is not given by a controller that has yet to see a Node turn unhealthy', async () => {
    const conditions = [{ type: 'NodeHealthy', status: 'True' }];
    expect(await verdictWith((status) => ({ ...status, conditions }))).toBe('inconclusive');
  });

  test.each([
    ['its sets', /machinesets/, 'pass'],
    ['its deployments too', /machinesets|machinedeployments/, 'inconclusive'],
  ])('during a lag, from a controller that is silent on %s', async (_what, silentOn, verdict) => {
    const [surge] = await trialsOf(['respects-surge']);
    // The contract only lets time pass during its lag, so a wait for turns is added there.
    const steps = surge.contract.steps.flatMap((step) =>
      step.clear === 'stale' ? [{ await: { loops: 3 } }, step] : step,
    );
    const trial = { ...surge, contract: { ...surge.contract, steps } };
    let lagging = false;
    const follow = ({ type, fault }) => {
      if (fault === 'stale') lagging = type !== 'fault.cleared';
    };
    const isMuted = ({ url }) => lagging && url.includes('/status') && silentOn.test(url);
    const muted = (link) => (request) => link.cluster(isMuted(request) ? new Request(request.url) : request);
    const attach = (link) => trial.controllers[0].attach({ ...link, cluster: muted(link) });
    expect((await runWith(trial, { attach }, follow)).judgement.verdict).toBe(verdict);
  });

  test('is not given by a controller that only sleeps', async () => {
    for (const trial of await trialsOf(['priority-order', 'cluster-api-9334'])) {
      const attach = async (link) => ({ ...(await trial.controllers[0].attach(link)), start: async () => {} });
      expect((await runWith(trial, { attach })).judgement.verdict).toBe('inconclusive');
    }
  });
});

describe('the version', () => {
  const participants = (definitions, options = {}) => ({
    roles: ['machine-controller'],
    features: [],
    options,
    definitions,
  });
  const versionsFor = (given) => new Set(clusterApi.definitions(given).map(({ spec }) => spec.versions[0].name));
  const storing = (stored) =>
    machineDefinitions('v1beta1').map((definition) => ({
      ...definition,
      spec: { versions: ['v1alpha4', 'v1beta1', 'v1beta2'].map((name) => ({ name, storage: name === stored })) },
    }));

  test.each(['v1beta1', 'v1beta2'])("is the one that the controller's CRDs store: %s", (stored) => {
    expect(versionsFor(participants(storing(stored)))).toEqual(new Set([stored]));
  });

  test("is the option's when the controller's CRDs are for something else", () => {
    const given = participants([{ metadata: { name: 'plans.example.com' } }], { version: 'v1beta2' });
    expect(versionsFor(given)).toEqual(new Set(['v1beta2']));
  });

  test.each([
    [participants(storing('v1beta2'), { version: 'v1beta1' }), /version is v1beta1, but .* store v1beta2/],
    [participants(storing('v1alpha4')), /store Machines as v1alpha4/],
    [participants(storing('v1beta1').slice(0, 1)), /do not define machines\.cluster\.x-k8s\.io/],
  ])('that cannot work is bad usage (%#)', (given, message) => {
    expect(() => clusterApi.features(given)).toThrow(UsageError);
    expect(() => clusterApi.features(given)).toThrow(message);
  });
});

test('the preset says where its CRDs are when none are given', async () => {
  const planning = plan({ controller: 'cluster-api', binary: '/bin/true', cluster: 'local' });
  await expect(planning).rejects.toThrow(/Add --crds FOLDER.*config\/crd\/bases/);
});
