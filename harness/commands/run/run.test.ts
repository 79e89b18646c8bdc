import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { contract } from '../../dev/testing/documents.ts';
import { scratch } from '../../dev/testing/scratch.ts';
import { check, exitCodeOf, run } from '../../index.ts';
import { merge } from '../merge/merge.ts';

const untimed = (report) => ({ ...report, results: report.results.map((result) => ({ ...result, durationMs: 0 })) });

test('a seed determines every journal, however many jobs there are', async () => {
  const digests = async (options) =>
    (await run({ contracts: ['lost-response', 'scale-out', 'autoscaler-waits'], ...options })).results.flatMap(
      (one) => one.journalDigest ?? [],
    );
  const first = await digests({ seed: 7 });
  expect(await digests({ seed: 7, jobs: 4 })).toEqual(first);
  expect((await digests({ seed: 8 })).filter((digest) => first.includes(digest))).toEqual([]);
});

test('check gives a saved failure the same verdict, message and story', async () => {
  const out = scratch()();
  const [result] = (await run({ contracts: ['late-launch'], defect: 'stale-placeholder-count', out })).results;
  const { verdict, message, story, journalDigest } = result;
  expect(verdict).toBe('fail');
  expect((await check([`${out}/${result.journal}`])).results).toMatchObject([
    { verdict, message, story, journalDigest },
  ]);
});

test('a contract whose verdict varies is flaky, and never passed', async () => {
  // The seed decides the platform's delays, and so whether the removal falls on an even millisecond.
  const expectation = { on: 'machine.gone', always: 'int(now * 1000.0 + 0.5) % 2 == 0', because: 'Luck.' };
  const file = scratch({ 'c.yaml': contract({ expect: [expectation] }) })('c.yaml');
  const report = await run({ contracts: [file, 'healthy'], platform: 'aws', repeat: 8 });
  expect(report.results.map(({ verdict, flaky, repeats }) => [verdict, flaky, repeats.length])).toEqual([
    ['fail', true, 8],
    ['pass', undefined, 8],
  ]);
  expect(exitCodeOf(report)).toBe(1);
});

test('--fail-fast starts nothing after a failure, and counts what it did not run', async () => {
  const report = await run({
    contracts: ['stalled-platform', 'healthy'],
    defect: 'decrement-on-retry',
    platform: 'rancher',
    failFast: true,
  });
  expect(report).toMatchObject({ notRun: 1, results: [{ verdict: 'fail' }] });
});

test('a contract that was asked for and is not run gets a warning, as does a file that adds nothing', async () => {
  const at = scratch({
    'other.yaml': contract({ role: 'machine-controller' }),
    'baseline.yaml': { apiVersion: 'scalesafe/v1', kind: 'Baseline', known: [] },
  });
  const { warnings } = await run({ contracts: ['healthy', at('other.yaml'), at('baseline.yaml')], platform: 'aws' });
  expect(warnings).toEqual([
    expect.stringContaining('baseline.yaml holds no contract or invariant'),
    expect.stringContaining('test/one was left out, because it is for the role machine-controller'),
  ]);
});

describe('merge', () => {
  const options = { contracts: ['healthy', 'lost-response', 'late-launch'], defect: 'decrement-on-retry' };

  async function shards() {
    const at = scratch();
    for (const index of [1, 2]) await run({ ...options, shard: `${index}/2`, out: at(`${index}`) });
    return at;
  }

  test('two shards equal the unsharded run, timings aside', async () => {
    const at = await shards();
    await run({ ...options, out: at('whole') });
    await merge([at('2'), at('1')], { out: at('merged') });
    const [merged, whole] = ['merged', 'whole'].map((name) =>
      JSON.parse(readFileSync(at(name, 'report.json'), 'utf8')),
    );
    expect(untimed(merged)).toEqual(untimed(whole));
    expect(readdirSync(at('merged'), { recursive: true }).sort()).toEqual(
      readdirSync(at('whole'), { recursive: true }).sort(),
    );
  });

  test('refuses shards that are missing, repeated, foreign, unfinished or altered', async () => {
    const at = await shards();
    await run({ ...options, shard: '2/2', seed: 2, out: at('foreign') });
    await run({ ...options, shard: '2/2', failFast: true, out: at('short') });
    await expect(merge([at('1')])).rejects.toThrow('Shard 2/2 is missing');
    await expect(merge([at('1'), at('2'), at('1')])).rejects.toThrow('overlap');
    await expect(merge([at('1'), at('foreign')])).rejects.toThrow('different runs');
    await expect(merge([at('1'), at('short')])).rejects.toThrow('Run it again, to the end');

    const report = JSON.parse(readFileSync(at('2/report.json'), 'utf8'));
    writeFileSync(at('2', report.results[0].journal), '{}\n');
    await expect(merge([at('1'), at('2')], { out: at('merged') })).rejects.toThrow('is not the journal');
    report.results[0].journal = 'runs/../../elsewhere';
    writeFileSync(at('2/report.json'), JSON.stringify(report));
    await expect(merge([at('1'), at('2')])).rejects.toThrow('must be a path under runs/');
  });

  test.each(['0/2', '3/2', '1'])('--shard %s is bad usage', async (shard) => {
    await expect(run({ ...options, shard })).rejects.toThrow('write it as i/n');
  });
});
