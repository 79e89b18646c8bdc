import { networkInterfaces } from 'node:os';
import { beforeAll, describe, expect, test } from 'vitest';
import { run } from '../../../index.ts';
import { hasBinaries } from '../../clusters/testing/has-binaries.ts';

const TIMEOUT_MS = 600_000;

async function verdicts(options) {
  const { results } = await run(options);
  return Object.fromEntries(results.map((result) => [result.case ?? result.contract, result.verdict]));
}

// The affected release is v1.4.4 or v1.6.3, say, and the fixed one v1.6.4 or later.
describe.for([
  ['SCALESAFE_CAPI_AFFECTED', 'fail'],
  ['SCALESAFE_CAPI_FIXED', 'pass'],
])('the Cluster API manager', { timeout: TIMEOUT_MS }, ([variable, verdict]) => {
  const binary = process.env[variable];
  const crds = process.env[`${variable}_CRDS`];

  describe.skipIf(!binary || !crds || !hasBinaries())(`in ${variable}, with ${variable}_CRDS`, () => {
    beforeAll(() => {
      const reachable = Object.values(networkInterfaces()).some((addresses) => addresses.some((one) => !one.internal));
      if (reachable) throw new Error('The manager listens on every interface. Run this test in a network namespace.');
    });

    test(`gets ${verdict} for the extra deletion, which Random never had`, async () => {
      const contracts = ['no-extra-deletion', 'cluster-api-9334'];
      expect(await verdicts({ contracts, controller: 'cluster-api', binary, crds, cluster: 'local' })).toEqual({
        oldest: verdict,
        newest: verdict,
        random: 'pass',
        'cluster-api-9334': verdict,
      });
    });
  });
});

// 1.34.5 and 1.35.0, with the Cluster API provider.
describe.for([
  ['SCALESAFE_CAPI_AUTOSCALER_AFFECTED', 'fail'],
  ['SCALESAFE_CAPI_AUTOSCALER_FIXED', 'pass'],
])('cluster-autoscaler', { timeout: TIMEOUT_MS }, ([variable, verdict]) => {
  const binary = process.env[variable];

  test.skipIf(!binary)(`in ${variable} gets ${verdict} for lowering a pool during a rollout`, async () => {
    const contracts = ['autoscaler-waits', 'autoscaler-8494'];
    expect(await verdicts({ contracts, controller: 'cluster-autoscaler/cluster-api', binary })).toEqual({
      'rollout-only-new/autoscaler-waits': verdict,
      'autoscaler-8494': verdict,
    });
  });
});
