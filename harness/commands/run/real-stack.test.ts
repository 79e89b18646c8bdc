import { networkInterfaces } from 'node:os';
import { beforeAll, describe, expect, test } from 'vitest';
import { run } from '../../index.ts';
import { hasBinaries } from '../../world/clusters/testing/has-binaries.ts';

const TIMEOUT_MS = 900_000;
const { SCALESAFE_AUTOSCALER_1_36_1: autoscaler, SCALESAFE_CAPI, SCALESAFE_CAPI_CRDS } = process.env;

describe.skipIf(!autoscaler)('two replicas of the cluster-autoscaler in SCALESAFE_AUTOSCALER_1_36_1', () => {
  test.for([
    ['leader-change[answered]', 'aws', 'pass'],
    ['leader-change[answered]', 'rancher', 'fail'],
    ['throttled-restart', 'aws', 'pass'],
    ['throttled-restart', 'rancher', 'pass'],
  ])('%s on %s: %s', { timeout: TIMEOUT_MS }, async ([contract, platform, verdict]) => {
    const controller = `cluster-autoscaler/${platform}`;
    const { results } = await run({ contracts: [contract], controller, binary: autoscaler, replicas: 2 });
    expect(results).toMatchObject([{ verdict }]);
  });
});

describe.skipIf(!SCALESAFE_CAPI || !SCALESAFE_CAPI_CRDS || !hasBinaries())(
  'with the Cluster API manager in SCALESAFE_CAPI alongside',
  () => {
    beforeAll(() => {
      const reachable = Object.values(networkInterfaces()).some((addresses) => addresses.some((one) => !one.internal));
      if (reachable) throw new Error('The manager listens on every interface. Run this test in a network namespace.');
    });

    test.for([
      ['SCALESAFE_AUTOSCALER_1_36_1', 'idempotent-delete/healthy', 'pass'],
      ['SCALESAFE_AUTOSCALER_1_36_1', 'lost-response[timeout]', 'fail'],
      ['SCALESAFE_CAPI_AUTOSCALER_AFFECTED', 'autoscaler-8494', 'fail'],
      ['SCALESAFE_CAPI_AUTOSCALER_FIXED', 'autoscaler-8494', 'pass'],
    ])('the autoscaler in %s, on %s: %s', { timeout: TIMEOUT_MS }, async ([variable, contract, verdict], { skip }) => {
      const binary = process.env[variable];
      skip(!binary);
      const { results } = await run({
        ...{ contracts: [contract], cluster: 'local', controller: 'cluster-autoscaler/cluster-api', binary },
        ...{ alongside: 'cluster-api', alongsideBinary: SCALESAFE_CAPI, alongsideCrds: SCALESAFE_CAPI_CRDS },
      });
      expect(results).toMatchObject([
        { verdict, ...(verdict === 'fail' && { broken: expect.arrayContaining(['contract']) }) },
      ]);
    });
  },
);
