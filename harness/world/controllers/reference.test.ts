import { expect, test } from 'vitest';
import { run } from '../../index.ts';

// These contracts cover each role and platform, a restart and a held request. The whole suite would take minutes with
// the reference as a process.
test.each([
  ['aws', ['launch-during-write', 'lost-response[dropped]']],
  ['rancher', ['stalled-platform', 'restart-after-mark']],
  ['cluster-api', ['restart-after-decrement', 'scale-out']],
  ['gardener', ['healthy', 'within-quota']],
])('the reference passes on %s as an ordinary process', async (platform, contracts) => {
  const { results } = await run({ contracts, platform, controller: 'reference/process' });
  expect(results.map(({ verdict, message }) => verdict + message)).toEqual(['pass', 'pass']);
});

test('shifting timestamps exposes a defect that shows only after five minutes', async () => {
  const options = { contracts: ['stalled-platform'], platform: 'rancher', defect: 'decrement-on-retry' };
  expect((await run({ ...options, controller: 'reference/process' })).results).toMatchObject([
    { verdict: 'fail', aged: true },
  ]);
});
