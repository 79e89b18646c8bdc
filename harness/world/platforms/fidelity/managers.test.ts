import { networkInterfaces } from 'node:os';
import { beforeAll, describe, expect, test } from 'vitest';
import { plan } from '../../../commands/run/plan.ts';
import { startCluster } from '../../clusters/start-cluster.ts';
import { hasBinaries } from '../../clusters/testing/has-binaries.ts';
import { playScenarios } from './testing/play-scenarios.ts';
import { SCENARIOS } from './testing/scenarios.ts';

// The managers that the harness plays and the real programs must both give the outcomes in one table of scenarios.

const TIMEOUT_MS = 900_000;

function holdToScenarios(platform, clusterName, planOptions, options?) {
  const scenarios = SCENARIOS[platform];
  let seen;
  beforeAll(async () => {
    const [trial] = await plan({ ...planOptions, platform, cluster: clusterName });
    const controllers = trial.controllers.map((controller) => ({ ...controller, ...(options && { options }) }));
    const cluster = await startCluster({ name: clusterName });
    seen = await playScenarios({ ...trial, controllers }, cluster, scenarios).finally(() => cluster.stop());
  }, TIMEOUT_MS);

  test.each(Object.entries(scenarios))('%s', (title, steps) => {
    expect(seen[title]).toEqual(steps.map((step) => step.expect));
  });
}

describe.each([
  ['Cluster API v1beta1', 'cluster-api', { version: 'v1beta1' }],
  ['Cluster API v1beta2', 'cluster-api', { version: 'v1beta2' }],
  ['Gardener', 'gardener', {}],
])('the played %s', (_name, platform, options) => {
  holdToScenarios(platform, 'embedded', { contracts: ['idempotent-delete/healthy'] }, options);
});

const { SCALESAFE_CAPI, SCALESAFE_CAPI_CRDS, SCALESAFE_MCM } = process.env;
const contracts = ['priority-order/unhealthy-before-healthy'];

describe.skipIf(!SCALESAFE_CAPI || !SCALESAFE_CAPI_CRDS || !hasBinaries())(
  'the real Cluster API manager in SCALESAFE_CAPI, with SCALESAFE_CAPI_CRDS',
  () => {
    beforeAll(() => {
      const reachable = Object.values(networkInterfaces()).some((addresses) => addresses.some((one) => !one.internal));
      if (reachable) throw new Error('The manager listens on every interface. Run this test in a network namespace.');
    });
    const manager = { controller: 'cluster-api', binary: SCALESAFE_CAPI, crds: SCALESAFE_CAPI_CRDS };
    holdToScenarios('cluster-api', 'local', { contracts, ...manager });
  },
);

describe.skipIf(!SCALESAFE_MCM || !hasBinaries())('the real machine-controller-manager in SCALESAFE_MCM', () => {
  holdToScenarios('gardener', 'local', { contracts, controller: 'gardener-mcm', binary: SCALESAFE_MCM });
});
