import { lstatSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { contract } from '../../../dev/testing/documents.ts';
import { scratch } from '../../../dev/testing/scratch.ts';
import { exitCodeOf } from '../../../index.ts';
import { run } from '../run.ts';

const BUGGY = { contracts: ['healthy', 'stalled-platform'], platform: 'rancher', defect: 'decrement-on-retry' };
const KNOWN = { contract: 'idempotent-delete/stalled-platform', platform: 'rancher', reason: 'Upstream knows.' };
const baselineOf = (...known) =>
  scratch({ 'b.yaml': { apiVersion: 'scalesafe/v1', kind: 'Baseline', known } })('b.yaml');

test('a listed failure does not break the build, and keeps its verdict', async () => {
  const report = await run({ ...BUGGY, baseline: baselineOf(KNOWN), failFast: true });
  expect(exitCodeOf(report)).toBe(0);
  expect(report.results[1]).toMatchObject({ verdict: 'fail', known: 'Upstream knows.' });
});

test('a failure that is not listed breaks the build', async () => {
  expect(
    exitCodeOf(await run({ ...BUGGY, contracts: ['stalled-platform', 'slow-teardown'], baseline: baselineOf(KNOWN) })),
  ).toBe(1);
});

test('a listed failure that now passes breaks the build', async () => {
  const report = await run({ ...BUGGY, defect: undefined, baseline: baselineOf(KNOWN) });
  expect(exitCodeOf(report)).toBe(1);
  expect(report.baselineProblems).toEqual([
    expect.stringMatching(/b\.yaml:4: .*stalled-platform on rancher now passes/),
  ]);
});

test.each([
  [{ contract: 'idempotent-delete/renamed' }, 'no such contract'],
  [{ contract: 'idempotent-delete/lost-response', case: 'other' }, 'no such contract or case'],
  [{ contract: 'idempotent-delete/healthy', platform: 'ranchr' }, 'that platform'],
])('a stale entry breaks the build: %j', async (changes, cause) => {
  const report = await run({ contracts: ['healthy'], baseline: baselineOf({ ...KNOWN, ...changes }) });
  expect([exitCodeOf(report), report.baselineProblems]).toEqual([1, [expect.stringContaining(cause)]]);
});

test('an entry that the selection merely leaves out is not stale', async () => {
  expect(exitCodeOf(await run({ ...BUGGY, contracts: ['healthy'], baseline: baselineOf(KNOWN) }))).toBe(0);
});

test('a listed failure that turns inconclusive is not excused', async () => {
  const file = scratch({ 'c.yaml': contract({ steps: [{ await: 'false' }] }) })('c.yaml');
  const baseline = baselineOf({ ...KNOWN, contract: 'test/one' });
  expect(exitCodeOf(await run({ contracts: [file], platform: 'rancher', baseline }))).toBe(3);
});

test('a listed failure does not excuse a repeat that ended in an error', async () => {
  // The seed decides the platform's delays, and so whether this fails or divides by zero.
  const expectation = { on: 'machine.gone', always: '1 / (int(now * 1000.0 + 0.5) % 2) == 0', because: 'Luck.' };
  const file = scratch({ 'c.yaml': contract({ expect: [expectation] }) })('c.yaml');
  const baseline = baselineOf({ ...KNOWN, contract: 'test/one' });
  const report = await run({ contracts: [file], platform: 'rancher', repeat: 8, baseline });
  expect(new Set(report.results[0].repeats.map(({ verdict }) => verdict))).toEqual(new Set(['fail', 'error']));
  expect(exitCodeOf(report)).toBe(1);
});

test('an update adds failures, keeps reasons and comments, and drops the entries that now pass', async () => {
  const baseline = scratch()('b.yaml');
  const text = () => readFileSync(baseline, 'utf8');
  expect(exitCodeOf(await run({ ...BUGGY, baseline, updateBaseline: true }))).toBe(0);
  writeFileSync(baseline, text().replace(/reason: .*/, 'reason: Mine. # See the tracker.'));

  const wider = { ...BUGGY, contracts: ['stalled-platform', 'lost-response'], baseline };
  await run({ ...wider, updateBaseline: true });
  expect(text()).toContain('reason: Mine. # See the tracker.');
  expect(text()).toContain('case: dropped');
  expect(exitCodeOf(await run(wider))).toBe(0);

  await run({ ...wider, defect: undefined, updateBaseline: true });
  expect(text()).toContain('known: []');
});

test.each([
  [() => baselineOf({ ...KNOWN, reason: undefined }), /b\.yaml:4: reason: this is required/],
  [() => baselineOf(KNOWN, { ...KNOWN }), /b\.yaml:7: .* is listed twice/],
  [() => 'nowhere.yaml', /Add --update-baseline/],
])('a bad baseline is bad input (%#)', async (file, message) => {
  await expect(run({ ...BUGGY, baseline: file() })).rejects.toThrow(message);
});

describe('an entry that an update wrote', () => {
  const keeps = (size, because) => ({ always: `pools.workers.desired >= ${size}`, because });
  const fleet = (idle) => ({
    pools: { workers: { machines: [{ count: 2, load: 'pinned' }, { name: 'idle' }, ...idle] } },
  });
  const OLD = { expect: [keeps(3, 'Three stay.')] };

  async function gate(at, changes, options = {}) {
    writeFileSync(at('c.yaml'), JSON.stringify(contract(changes)));
    return run({ contracts: [at('c.yaml')], platform: 'aws', baseline: at('b.yaml'), ...options });
  }

  test.each([
    ['another expectation', { expect: [...OLD.expect, keeps(3, 'So do these.')] }, 'contract: So do these.'],
    ['more growth', { ...OLD, steps: ['settle', { workload: { add: 1 } }] }, 'machines created: 1, where it allows 0.'],
    [
      'a rule that cannot be evaluated',
      { expect: [...OLD.expect, { always: '1 / (pools.workers.desired - 2) > 0', because: 'Sums.' }] },
      'run: An expectation could not be evaluated.',
    ],
    ['more damage', { ...OLD, given: fleet([{ name: 'spare' }]) }, 'machines removed: 2, where it allows 1.'],
    [
      'a run that gets stuck afterwards',
      { ...OLD, steps: ['settle', { await: 'pools.workers.desired == 9' }] },
      'run: It ended stuck.',
    ],
  ])('does not hide %s, until it is updated again', async (_, worse, news) => {
    const at = scratch();
    expect(exitCodeOf(await gate(at, OLD, { updateBaseline: true }))).toBe(0);
    writeFileSync(at('b.yaml'), readFileSync(at('b.yaml'), 'utf8').replace(/reason: .*/, 'reason: Mine.'));
    const report = await gate(at, worse);
    expect([exitCodeOf(report), report.results[0].notes]).toEqual([
      1,
      [`The baseline lists it, but not this: ${news}`],
    ]);

    const updated = await gate(at, worse, { updateBaseline: true });
    expect(updated).toMatchObject({
      results: [{ known: 'Mine.' }],
      warnings: [expect.stringContaining('accepts more')],
    });
    expect(updated.results[0].notes).toBeUndefined();
  });

  test('goes to the target of a link, which stays a link', async () => {
    const at = scratch();
    symlinkSync('shared.yaml', at('b.yaml'));
    await gate(at, OLD, { updateBaseline: true });
    expect(lstatSync(at('b.yaml')).isSymbolicLink()).toBe(true);
    expect(readFileSync(at('shared.yaml'), 'utf8')).toContain('contract: Three stay.');
  });

  test('is never written for an inconclusive result, and the report says so', async () => {
    const report = await gate(
      scratch(),
      { steps: [{ await: 'pools.workers.desired == 9' }] },
      { updateBaseline: true },
    );
    expect([exitCodeOf(report), report.warnings]).toEqual([
      3,
      [expect.stringMatching(/test\/one on aws: it is inconclusive/)],
    ]);
  });
});

test('an entry for an inconclusive result can name the message that it accepts', async () => {
  const file = scratch({ 'c.yaml': contract({ steps: [{ await: 'pools.workers.desired == 9' }] }) })('c.yaml');
  const codeWith = async (message) => {
    const baseline = baselineOf({ ...KNOWN, contract: 'test/one', verdict: 'inconclusive', message });
    return exitCodeOf(await run({ contracts: [file], platform: 'rancher', baseline }));
  };
  expect([await codeWith('desired == 9'), await codeWith('desired == 8')]).toEqual([0, 3]);
});
