import { networkInterfaces } from 'node:os';
import { describe, expect, test } from 'vitest';
import { run } from '../../../index.ts';

// Each environment variable holds the path of Karpenter with its AWS provider, of the release in the variable's name.
const RELEASES = [
  [
    'SCALESAFE_KARPENTER_1_14_0',
    {
      'launch-once/healthy-launch': 'pass',
      'launch-once/crash-after-create': 'fail',
      'launch-once/respects-limit': 'fail',
      'launch-once/unrecorded-launch': 'fail',
      'safe-drain/dies-mid-drain': 'fail',
    },
  ],
  ['SCALESAFE_KARPENTER_1_12_0', { 'safe-drain/dies-mid-drain': 'pass' }],
];

describe.each(RELEASES)('the Karpenter in %s', (variable, verdicts) => {
  const binary = process.env[variable];

  test.skipIf(!binary).each(Object.entries(verdicts))('%s: %s', { timeout: 600_000 }, async (contract, verdict) => {
    const reachable = Object.values(networkInterfaces()).flatMap((all) => all.filter(({ internal }) => !internal));
    expect(reachable, 'Its ports bind every interface, so run this test in a network namespace').toEqual([]);
    const { results } = await run({ contracts: [contract], controller: 'karpenter/aws', binary });
    expect(new Set(results.map((result) => result.verdict))).toEqual(new Set([verdict]));
  });
});
