import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { exitCodeOf as exitCodeOfSearch } from '../commands/explore/report.ts';
import { cli } from '../dev/testing/cli.ts';
import { scratch } from '../dev/testing/scratch.ts';
import { exitCodeOf, run } from '../index.ts';
import { writeReports } from '../reports/out-folder.ts';
import { report, result } from '../reports/testing/sample-report.ts';
import { withdrawEarlierReports } from './withdraw-earlier.ts';

async function greenFolder(files = {}) {
  const at = scratch(files);
  await writeReports(at('out'), report([result({ contract: 'earlier/run' })]));
  const read = (name) => readFileSync(at('out', name), 'utf8');
  return { at, read, stale: () => readdirSync(at('out')).filter((name) => read(name).includes('earlier/run')) };
}

test.each([
  ['run', '--out', 'out', '--sede', '1'],
  ['rnu', 'healthy', '--out=out'],
  ['explore', '--time', 'soon', '--out', 'out'],
  ['repro', 'no-such-incident', '--out', 'out'],
  ['merge', 'no-such-shard', '--out', 'out'],
])('%s %s %s leaves nothing green', async (...args) => {
  const { at, read, stale } = await greenFolder();
  expect((await cli(args, { cwd: at() })).code).toBe(2);
  expect(stale()).toEqual([]);
  expect(read('junit.xml')).toContain('<error type="unfinished"');
  expect(exitCodeOf(JSON.parse(read('report.json')))).toBe(3);
});

test('nor does a run through the library', async () => {
  const { at, stale } = await greenFolder();
  await expect(run({ contracts: ['helthy'], out: at('out') })).rejects.toThrow('Did you mean');
  expect(stale()).toEqual([]);
});

test("asking for help withdraws nothing, and merge keeps the shard's report that it has yet to read", async () => {
  const { at, stale } = await greenFolder();
  await withdrawEarlierReports(['run', '--out', at('out'), '--help']);
  expect(stale()).toHaveLength(4);
  await withdrawEarlierReports(['merge', `${at('out')}/`, 'other', '--out', at('out')]);
  expect(stale()).toEqual(['report.json']);
});

test("a file of the user's is left alone, and none is added", async () => {
  const at = scratch({ 'junit.xml': 'mine' });
  await withdrawEarlierReports(['run', '--out', at()]);
  expect([readdirSync(at()), readFileSync(at('junit.xml'), 'utf8')]).toEqual([['junit.xml'], 'mine']);
});

test("explore withdraws its own shard's report, and no other", async () => {
  const results = { pass: 9, fail: 0, inconclusive: 0, error: 0, idle: 0 };
  const green = JSON.stringify({ apiVersion: 'scalesafe/v1', kind: 'ExploreReport', results, findings: [] }, null, 2);
  const at = scratch({ 'explore-1-of-2.json': green, 'explore-2-of-2.json': green });
  await withdrawEarlierReports(['explore', '--shard', '2/2', '--out', at(), '--runs', 'many']);
  expect(readdirSync(at()).map((name) => exitCodeOfSearch(JSON.parse(readFileSync(at(name), 'utf8'))))).toEqual([0, 3]);
});
