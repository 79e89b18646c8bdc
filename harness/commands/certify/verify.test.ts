import { execFileSync } from 'node:child_process';
import { mkdtempSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { scratch } from '../../dev/testing/scratch.ts';
import { digestOfData } from './canonical.ts';
import { certify } from './certify.ts';
import { forge } from './testing/forge.ts';
import { verify } from './verify.ts';

const folder = mkdtempSync(join(tmpdir(), 'scalesafe-test-'));
const [GOOD, BAD, OTHER] = ['good', 'bad', 'other'].map((name) => join(folder, name));
const path = (name, seed = 1, platform = 'rancher') =>
  `journals/autoscaler/${platform}/idempotent-delete/${name}.${seed}.jsonl`;
const STALLED = path('stalled-platform');
const stalled = ({ profiles }) => profiles[0].core.contracts.find(({ name }) => name.endsWith('/stalled-platform'));

beforeAll(async () => {
  const options = { contracts: ['idempotent-delete/healthy', 'stalled-platform'], platform: 'rancher', repeat: 2 };
  await certify({ ...options, out: GOOD });
  await certify({ ...options, out: BAD, defect: 'decrement-on-retry' });
  await certify({ ...options, out: OTHER, platform: 'aws' });
});
afterAll(() => rmSync(folder, { recursive: true }));

test('a true report verifies, even one of a failure, and files that it does not cover are named', async () => {
  const bundle = forge(BAD);
  bundle.write('conformance.yaml.sig', '');
  expect(await verify(bundle.at())).toMatchObject({
    problems: [],
    uncovered: ['conformance.yaml.sig'],
    report: { profiles: [{ core: { result: 'failure' } }] },
  });
});

test("the forger's tools alone change nothing", async () => {
  const bundle = forge(GOOD);
  bundle.editJournals();
  bundle.derive();
  expect(await bundle.problems()).toBe('');
});

describe('an edited report', () => {
  test.each([
    [
      'stalled-platform].verdict: it says "pass", but the evidence gives "fail"',
      (report) => Object.assign(stalled(report), { verdict: 'pass' }),
    ],
    ['runs[0].verdict: it says "pass"', (report) => Object.assign(stalled(report).runs[0], { verdict: 'pass' })],
    ['faults[outage].fired: it says 99', (report) => Object.assign(stalled(report).runs[0].faults[0], { fired: 99 })],
    ['runs[0].journal: it says "../../x"', (report) => Object.assign(stalled(report).runs[0], { journal: '../../x' })],
    ['core.result: it says "success"', ({ profiles }) => Object.assign(profiles[0].core, { result: 'success' })],
    ['statistics.fail: it says 0', ({ profiles }) => Object.assign(profiles[0].core.statistics, { fail: 0 })],
    ['reasons[0]: it says nothing', ({ profiles }) => profiles[0].core.reasons.splice(0)],
    ['stops-at-limits]: it says nothing', ({ profiles }) => profiles[0].core.contracts.splice(0)],
    ['endorsed: it says true', ({ profiles }) => Object.assign(profiles[0], { endorsed: true })],
    ['unknown key "endorsed"', (report) => Object.assign(report, { endorsed: true })],
    ['its seal does not fit', (report) => Object.assign(report.implementation, { version: '2' })],
    ['its seal does not fit', (report) => report.filter.selected.pop()],
    ['drains-first.1.jsonl: it is missing', (report) => delete report.filter],
    ['healthy.3.jsonl: it is missing', (report) => Object.assign(report.runs, { repeat: 3 })],
    ['a name has up to 40', ({ subjects }) => Object.assign(subjects[0].platform, { name: '../..' })],
    ['is given as unsupported', ({ subjects }) => subjects[0].unsupported.push('idempotent-delete/stalled-platform')],
    ['Upgrade scalesafe', (report) => Object.assign(report, { apiVersion: 'scalesafe/v2', news: 1 })],
  ])('%s', async (words, change) => {
    const bundle = forge(BAD);
    bundle.editReport(change);
    expect(await bundle.problems()).toContain(words);
  });

  test.each([
    ['README.md', (text) => text.replace('failure', 'success')],
    ['README.md', (text) => `${text}All is well.\n`],
    ['badge.svg', (text) => text.replaceAll('failure', 'success')],
  ])('%s', async (file, change) => {
    const bundle = forge(BAD);
    bundle.write(file, change(bundle.read(file)));
    expect(await bundle.problems()).toMatch(new RegExp(`^${file}:\\d+: it was edited`));
  });

  test('a core contract stays core when the feature that it needs is struck out', async () => {
    const bundle = forge(BAD);
    bundle.editReport(({ subjects: [subject] }) => {
      subject.platform.features = [];
      subject.unsupported.push('idempotent-delete/stalled-platform');
    });
    bundle.editJournals();
    bundle.derive();
    const { core } = (await verify(bundle.at())).report.profiles[0];
    expect(core.reasons).toContain('idempotent-delete/stalled-platform is unsupported.');
  });
});

describe('a journal, with its digest corrected', () => {
  const without = (text, from, to) => text.split('\n').toSpliced(from, to).join('\n');

  test.each([
    ['it is missing', ({ at }) => rmSync(at(STALLED))],
    ['it is cut', ({ put, read }) => put(STALLED, read(STALLED).slice(0, -200))],
    ['not the header of a journal', ({ put }) => put(STALLED, '')],
    ['Lines were lost or moved', ({ put, read }) => put(STALLED, without(read(STALLED), 9, 1))],
    ['its seal does not fit', ({ put, read }) => put(STALLED, read(STALLED).replace('"desired":3', '"desired":4'))],
    ['its contract is idempotent-delete/healthy', ({ put, read }) => put(STALLED, read(path('healthy')))],
    ['its seed is 2, not 1', ({ put, read }) => put(STALLED, read(path('stalled-platform', 2)))],
    ['its controller is reference, not', ({ put }) => put(STALLED, forge(GOOD).read(STALLED))],
    ['its platform is aws', ({ put }) => put(STALLED, forge(OTHER).read(path('stalled-platform', 1, 'aws')))],
    [
      'its seal does not fit',
      ({ put }) => put(STALLED, forge(GOOD).read(STALLED).replace('"reference"', '"reference+decrement-on-retry"')),
    ],
    [
      'its number of replicas is 2',
      ({ editJournal }) => editJournal(STALLED, ({ header }) => Object.assign(header, { replicas: 2 })),
    ],
    [
      'its second controller is mine',
      ({ editJournal }) =>
        editJournal(STALLED, ({ header }) =>
          Object.assign(header, { alongside: { role: 'machine-controller', controller: 'mine' } }),
        ),
    ],
    [
      'its contract is not as it is in the suite',
      ({ editJournal }) => editJournal(STALLED, ({ header }) => header.contract.expect.pop()),
    ],
    [
      "its invariants are not the suite's",
      ({ editJournal }) => editJournal(STALLED, ({ header }) => header.invariants.pop()),
    ],
  ])('%s', async (words, change) => {
    const bundle = forge(BAD);
    change(bundle);
    expect(await bundle.problems()).toMatch(new RegExp(`^${STALLED}.*${words}`));
  });

  test('cannot stand in for a repeat, even with a new seed and seal', async () => {
    const bundle = forge(GOOD);
    bundle.editJournal(path('healthy', 2), ({ header }) => Object.assign(header, { seed: 2 }), path('healthy', 1));
    expect(await bundle.problems()).toContain('healthy has runs that are the same event for event');
  });

  const advanceIn = (events) => events.find(({ type }) => type === 'time.advanced');

  test('cannot hide that a pass was aged', async () => {
    const bundle = forge(GOOD);
    bundle.editJournal(STALLED, ({ events }) => Object.assign(advanceIn(events).after, { aged: true }));
    expect(await bundle.problems()).toContain('stalled-platform passed with time aged');
  });

  test('cannot claim a wait that its own times do not show', async () => {
    const bundle = forge(GOOD);
    bundle.editJournal(STALLED, ({ events }) =>
      Object.assign(advanceIn(events), { time: events[advanceIn(events).seq - 2].time - 300_000 }),
    );
    expect(await bundle.problems()).toContain('claims a wait of 600000 ms');
  });
});

describe('the suite', () => {
  /** Removes from the bundle's suite all that the defect breaks, and makes the rest of the bundle agree with that. */
  function weakened(version) {
    const bundle = forge(BAD);
    const suite = JSON.parse(bundle.read('suite.json'));
    suite.invariants = [];
    for (const contract of suite.contracts) contract.expect = [];
    bundle.write('suite.json', JSON.stringify(suite));
    const digest = digestOfData(suite);
    bundle.editReport((report) => Object.assign(report.suite, { digest }, version && { version }));
    bundle.editJournals(({ header }) =>
      Object.assign(header, { invariants: [], contract: { ...header.contract, expect: [] } }),
    );
    bundle.derive();
    return { ...bundle, digest };
  }

  test('is rejected if it was changed', async () => {
    const bundle = forge(GOOD);
    bundle.write('suite.json', bundle.read('suite.json').replace('>= 4', '>= 0'));
    expect(await bundle.problems()).toContain('suite.json: the suite was changed');
  });

  test.each([
    [undefined, undefined, 'the suite was changed'],
    ['unreleased', undefined, 'the suite was changed'],
    ['1.0.0', { '1.0.0': 'sha256:0' }, 'not the one that was released as 1.0.0'],
    ['99.0.0', undefined, 'upgrade scalesafe'],
  ])('is rejected with every digest computed again, as version %s', async (version, released, words) => {
    expect(await weakened(version).problems(released)).toContain(words);
  });

  test("of an earlier release is accepted, though it is not this release's", async () => {
    const { problems, digest } = weakened('0.0.1');
    expect(await problems({ '0.0.1': digest })).toBe('');
  });

  test('has a digest that comments, line ends and the order of keys do not change', () => {
    const data = { b: [1, { d: 1, c: 2 }], a: 'x' };
    const rewritten = `# A comment\n${stringify(data, { sortMapEntries: true })}`.replaceAll('\n', '\r\n');
    expect(digestOfData(parse(rewritten))).toBe(digestOfData(data));
    expect(digestOfData({ ...data, a: 'y' })).not.toBe(digestOfData(data));
  });
});

describe("a stranger's folder", () => {
  test.each([STALLED, 'journals', 'conformance.yaml', 'suite.json', 'badge.svg'])(
    'a link at %s is not followed',
    async (name) => {
      const [bundle, outside] = [forge(GOOD), scratch()('moved')];
      renameSync(bundle.at(name), outside);
      symlinkSync(outside, bundle.at(name));
      expect(await bundle.problems()).toBe(`${name}: this is a link or a special file, which is never followed.`);
    },
  );

  test('a pipe is not waited on', async () => {
    const bundle = forge(GOOD);
    rmSync(bundle.at(STALLED));
    execFileSync('mkfifo', [bundle.at(STALLED)]);
    expect(await bundle.problems()).toContain('a special file');
  });

  test.each(['', '[', '7', 'a: 1\n---\nb: 2', '\0\0'])('the report %j is a finding', async (text) => {
    expect((await verify(scratch({ 'conformance.yaml': text })())).problems[0]).toMatch(/^conformance.yaml:/);
  });

  test('a path that is no folder is bad usage', () =>
    expect(verify(join(folder, 'none'))).rejects.toThrow('not a folder'));
});
