import { readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { selectContracts } from '../../contract/select-contracts.ts';
import { scratch } from '../../dev/testing/scratch.ts';
import { check, exitCodeOf, run } from '../../index.ts';
import { bundled, manifest } from '../../system/files/bundled.ts';
import { compareWithBundled, currentRules, RULES_RECORD, releasedRules } from './bundled-rules.ts';

// Before a release: RECORD_SUITE=1 npx vitest run harness/commands/check/bundled-rules.test.ts
const { version } = manifest();
if (process.env.RECORD_SUITE && !releasedRules()[version]) {
  writeFileSync(RULES_RECORD, `${JSON.stringify({ ...releasedRules(), [version]: currentRules() }, null, 2)}\n`);
}

test("this release's rules are recorded, so that later releases will know its journals", () => {
  expect(releasedRules()[version], 'See the top of this file').toEqual(currentRules());
});

const headerOf = (name, set = {}) => {
  const { entries, invariants } = selectContracts([name], set);
  return { contract: entries[0].contract, invariants, horizonMs: 1000 };
};

test('check does not pass a failed journal from which the rules were removed', async () => {
  const at = scratch();
  const options = { contracts: ['stalled-platform'], platform: 'rancher', defect: 'decrement-on-retry', out: at() };
  const file = at((await run(options)).results[0].journal);
  const [first, ...events] = readFileSync(file, 'utf8').split('\n');
  const header = JSON.parse(first);
  writeFileSync(
    file,
    [JSON.stringify({ ...header, contract: { ...header.contract, expect: [] }, invariants: [] }), ...events].join('\n'),
  );
  const report = await check([file]);
  expect([exitCodeOf(report), report.results[0].message]).toEqual([3, expect.stringContaining('bundled invariants')]);
});

test.each([
  ['no expectations', ({ contract }) => contract.expect.splice(0)],
  ['a lower bound', ({ contract }) => Object.assign(contract.expect[0], { always: 'pools.workers.desired >= 0' })],
  ['a step less', ({ contract }) => contract.steps.shift()],
  ['another fleet', ({ contract }) => Object.assign(contract.given.pools.workers, { max: 7 })],
  ['an invariant waived', ({ contract }) => Object.assign(contract.without, { floor: 'Why not.' })],
  ['a case that there is not', ({ contract }) => Object.assign(contract, { case: 'other' })],
  [
    'another level',
    ({ contract }) => Object.assign(contract, { level: contract.level === 'required' ? 'recommended' : 'required' }),
  ],
  ['no horizon', (header) => Object.assign(header, { horizonMs: undefined })],
  ['an invariant less', ({ invariants }) => invariants.pop()],
  [
    'an invariant changed',
    ({ invariants }) => Object.assign(invariants[0], { expect: [{ always: 'true', because: 'So.' }] }),
  ],
  [
    'an invariant less, under a name of its own',
    (header) =>
      Object.assign(header, {
        contract: { ...header.contract, name: 'my/own' },
        invariants: header.invariants.slice(1),
      }),
  ],
])('%s is a flaw', (_, change) => {
  const header = structuredClone(headerOf('autoscaler-7474'));
  expect(compareWithBundled(header)).toEqual({ set: [] });
  change(header);
  expect(compareWithBundled(header).flaw).toBeDefined();
});

test('--set may resize a scenario, but not change the expectations alone', () => {
  expect(compareWithBundled(headerOf('autoscaler-7474', { busy: 5 }))).toEqual({ set: ['busy=5'] });
  expect(compareWithBundled(headerOf('by-age', { victim: 'other' })).flaw).toBeDefined();
});

test('the journals in a bundle of 0.1.0 keep their verdicts', async () => {
  const files = JSON.parse(
    gunzipSync(readFileSync(bundled('harness/commands/certify/testing/bundle-0.1.0.json.gz'))).toString(),
  );
  const at = scratch(files);
  const { results } = await check(
    Object.keys(files)
      .filter((name) => name.endsWith('.jsonl'))
      .map((name) => at(name)),
  );
  expect(new Set(results.map(({ verdict }) => verdict))).toEqual(new Set(['pass', 'fail']));
  expect(results.flatMap(({ notes = [] }) => notes).join()).not.toContain('bundled');
});
