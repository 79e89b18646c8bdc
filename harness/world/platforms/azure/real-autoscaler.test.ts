import { describe, expect, test } from 'vitest';
import { run } from '../../../index.ts';

// Each variable holds the path of that release of cluster-autoscaler, built with the Azure provider. 1.31 has the older
// client library, and 1.35 the newer.
const RELEASES = [
  ['SCALESAFE_AUTOSCALER_1_31_1_AZURE', { 'autoscaler-7373': 'fail', 'delete-fails-later': 'fail' }],
  ['SCALESAFE_AUTOSCALER_1_35_1_AZURE', { 'autoscaler-7373': 'pass', 'autoscaler-7432': 'fail' }],
  ['SCALESAFE_AUTOSCALER_1_35_2_AZURE', { 'autoscaler-7432': 'pass', 'delete-fails-later': 'pass' }],
];

describe.each(RELEASES)('the cluster-autoscaler in %s', (variable, verdicts) => {
  const binary = process.env[variable];

  test.skipIf(!binary).each(Object.entries(verdicts))('%s: %s', async (contract, verdict) => {
    const { results } = await run({ contracts: [contract], controller: 'cluster-autoscaler/azure', binary });
    expect(results).toMatchObject([{ verdict }]);
  });
});
