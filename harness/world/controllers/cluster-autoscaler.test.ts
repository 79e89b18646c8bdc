import { describe, expect, test } from 'vitest';
import { run } from '../../index.ts';

// Each environment variable holds the path of a cluster-autoscaler binary, of the release in the variable's name and
// built with the provider listed here.
const RELEASES = [
  [
    'SCALESAFE_AUTOSCALER_1_30_0_RANCHER',
    'rancher',
    { healthy: 'pass', 'stalled-platform': 'fail', 'lost-response[timeout]': 'fail' },
  ],
  ['SCALESAFE_AUTOSCALER_1_30_0_AWS', 'aws', { 'no-capacity': 'pass', 'late-launch': 'fail' }],
  ['SCALESAFE_AUTOSCALER_1_30_2_AWS', 'aws', { 'late-launch': 'pass', 'launch-during-write': 'fail' }],
];

describe.each(RELEASES)('the cluster-autoscaler in %s', (variable, platform, verdicts) => {
  const binary = process.env[variable];

  test.skipIf(!binary).each(Object.entries(verdicts))('%s: %s', async (contract, verdict) => {
    const { results } = await run({ contracts: [contract], controller: `cluster-autoscaler/${platform}`, binary });
    expect(results).toMatchObject([{ verdict }]);
  });
});
