import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { lint } from './commands/lint/lint.ts';
import { merge } from './commands/merge/merge.ts';
import { scratch } from './dev/testing/scratch.ts';
import { check, exitCodeOf, run } from './index.ts';
import { bundled } from './system/files/bundled.ts';

// Files as a user stored them with the first release of each format. They are never edited: a later release must
// open them as they are, or migrate them.

const stored = (...path) => bundled('fixtures/stored/v1', ...path);

test('a contract, an invariant, a Controller file and a baseline are still valid, and still mean the same', async () => {
  expect((await lint([stored()])).problems).toEqual([]);
  const options = { contracts: [stored()], platform: 'rancher', defect: 'decrement-on-retry' };
  const report = await run({ ...options, baseline: stored('baseline.yaml') });
  expect(report.results.map(({ verdict }) => verdict)).toEqual(['pass', 'fail']);
  expect(exitCodeOf(report)).toBe(0);
});

test('shards still merge, and their journals still get their verdicts', async () => {
  const out = scratch();
  const { results } = await merge([stored('shard-1'), stored('shard-2')], { out: out() });
  expect(results.map(({ verdict }) => verdict)).toEqual(['pass', 'fail']);
  const checked = await check(results.map(({ journal }) => out(journal)));
  expect(checked.results).toMatchObject(results.map(({ verdict, journalDigest }) => ({ verdict, journalDigest })));
  expect(readFileSync(out('junit.xml'), 'utf8')).toContain('<failure');
});
