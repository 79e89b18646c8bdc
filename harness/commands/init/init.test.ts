import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratch } from '../../dev/testing/scratch.ts';
import { exitCodeOf, run } from '../../index.ts';
import { lint } from '../lint/lint.ts';
import { init } from './init.ts';

test.each([
  { platform: 'aws' },
  { role: 'machine-controller', platform: 'gardener' },
  { controller: 'cluster-autoscaler/rancher' },
  { controller: 'cluster-api' },
  { platform: 'karpenter' },
  { controller: 'cluster-autoscaler/azure' },
])('what it writes for %j is valid, and the reference passes the sample', async (options) => {
  const at = scratch();
  await init(at(), options);
  expect((await lint([at('scalesafe')])).problems).toEqual([]);
  expect(exitCodeOf(await run({ contracts: [at('scalesafe')], baseline: at('scalesafe/baseline.yaml') }))).toBe(0);
});

test('it writes nothing if any of its files exists', async () => {
  const at = scratch({ '.github/workflows/scalesafe.yml': 'mine' });
  await expect(init(at(), { platform: 'aws' })).rejects.toThrow('nothing was written');
  expect([existsSync(at('scalesafe')), readFileSync(at('.github/workflows/scalesafe.yml'), 'utf8')]).toEqual([
    false,
    'mine',
  ]);
});
