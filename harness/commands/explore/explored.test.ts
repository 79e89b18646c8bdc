import { expect, it } from 'vitest';
import { bundled } from '../../system/files/bundled.ts';
import { run } from '../run/run.ts';

it('passes the sound reference on every schedule that the search once failed it with', async () => {
  const { results } = await run({ contracts: [bundled('fixtures/explored')] });
  const supported = results.filter(({ verdict }) => verdict !== 'unsupported');
  expect(supported.filter(({ verdict }) => verdict !== 'pass')).toEqual([]);
  expect(new Set(supported.map(({ contract }) => contract))).toEqual(new Set(results.map(({ contract }) => contract)));
});
