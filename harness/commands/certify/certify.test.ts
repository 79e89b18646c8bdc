import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { cli } from '../../dev/testing/cli.ts';
import { contract } from '../../dev/testing/documents.ts';
import { scratch } from '../../dev/testing/scratch.ts';
import { digestOf } from '../../judge/journal-text.ts';
import { EXAMPLE, exampleWith, smallAutoscaler } from '../../world/plugins/testing/example.ts';
import { bundledSuite } from './bundled-suite.ts';
import { certify } from './certify.ts';
import { grade } from './grade.ts';
import { membershipOf } from './profile.ts';
import { rulesOf } from './suite.ts';
import { verify } from './verify.ts';

const HEALTHY = 'idempotent-delete/healthy';

/** Runs `certify`, and checks that the bundle it writes verifies and equals the report that it returned. */
async function certified(options, at = scratch()) {
  const report = await certify({ out: at('out'), repeat: 2, ...options });
  expect(await verify(at('out'))).toEqual({ problems: [], report, uncovered: [] });
  return { ...report, ...report.profiles[0], page: readFileSync(at('out/README.md'), 'utf8') };
}

describe('the reference', () => {
  test('is a success on a whole profile, with the proof that its faults fired', async () => {
    const { name, core, extended, page } = await certified({ platform: 'aws' });
    expect([name, core.result, core.reasons, extended.result]).toEqual(['autoscaler/aws', 'success', [], 'success']);
    expect(core.contracts.map((one) => one.name)).toEqual(
      (await bundledSuite()).profiles[name].filter((title) => !extended.contracts.some((one) => one.name === title)),
    );
    const { runs } = core.contracts.find((one) => one.name.endsWith('/stalled-platform'));
    const proof = { name: 'outage', kind: 'stall', fired: 1, firstAt: expect.any(Number) };
    expect(runs).toMatchObject([1, 2].map((seed) => ({ seed, verdict: 'pass', faults: [proof] })));
    expect(page).toContain('| idempotent-delete/stalled-platform | pass | outage 2/2 |');
  });

  test('is a failure with a defect, and stays one under a baseline, whose reason is shown', async () => {
    const known = [{ contract: HEALTHY, platform: 'aws', reason: 'See <b>bug</b> 7.' }];
    const at = scratch({ 'baseline.yaml': { apiVersion: 'scalesafe/v1', kind: 'Baseline', known } });
    const options = { contracts: [HEALTHY], platform: 'aws', defect: 'lowers-without-naming' };
    const { core, page } = await certified({ ...options, baseline: at('baseline.yaml') }, at);
    expect(core.result).toBe('failure');
    expect(core.reasons).toEqual(expect.arrayContaining([`${HEALTHY} failed.`, 'A baseline was used.']));
    expect(page).toContain('See \\<b\\>bug\\</b\\> 7.');
  });

  test('is at best partial with a filter, and what was changed is listed', async () => {
    const set = { status: 503 };
    const { core } = await certified({ contracts: ['rejected-write[conflict]'], platform: 'rancher', set });
    expect(core).toMatchObject({ result: 'partial', statistics: { pass: 1, skipped: core.contracts.length - 1 } });
    expect(core.reasons).toEqual([
      expect.stringContaining('(rejected-write[conflict])'),
      'Parameters were changed: status=503.',
    ]);
  });

  test("shows a contract's own `without`, and does not take it for a waiver", async () => {
    const { core, page } = await certified({ contracts: ['rollout-only-new/scale-out'], platform: 'cluster-api' });
    expect(core.reasons).toEqual([expect.stringContaining('A filter')]);
    expect(page).toContain('rollout-only-new/scale-out is written without the invariant ceiling');
  });
});

test('core needs only the platform, and extended holds what is recommended or behind a feature', async () => {
  const suite = await bundledSuite();
  const subject = (features, unsupported) => ({
    role: 'machine-controller',
    platform: { name: 'gardener', features: [] },
    controller: { features },
    unsupported,
  });
  const [required, recommended, optional] = [
    'rollout-only-new/scale-out',
    'rollout-only-new/shields-nodes',
    'preservation-quota/within-quota',
  ];
  const able = membershipOf(suite, rulesOf(suite, {}), subject(['preservation'], []));
  expect(able).toMatchObject({
    core: expect.arrayContaining([required]),
    extended: expect.arrayContaining([recommended, optional]),
  });
  const plain = membershipOf(suite, rulesOf(suite, {}), subject([], [optional]));
  expect([plain.core, plain.unsupported]).toEqual([able.core, [optional]]);
});

describe('grading', () => {
  const setup = { runs: { repeat: 2 } };
  const record = (verdict, more = {}) => ({ name: 'x', verdict, runs: [{ verdict }], ...more });
  const [PASS, AGED] = [record('pass'), { runs: [{ verdict: 'pass', aged: true }] }];

  test.each([
    ['success', {}, [PASS], undefined],
    ['partial', {}, [], 'No contract applies.'],
    ['partial', { runs: { repeat: 1 } }, [PASS], 'run once'],
    ['partial', { baseline: [] }, [PASS], 'A baseline'],
    ['partial', { filter: { arguments: ['--level', 'required'] } }, [PASS], 'A filter'],
    ['partial', {}, [record('pass', AGED)], 'time aged'],
    ['partial', {}, [PASS, record('inconclusive')], 'x is inconclusive'],
    ['partial', {}, [PASS, record('inconclusive', { flaky: true })], 'x is flaky'],
    ['partial', {}, [PASS, record('unsupported')], 'x is unsupported'],
    ['failure', {}, [PASS, record('fail', { flaky: true })], 'x is flaky'],
    ['failure', {}, [PASS, record('error')], 'x ended in an error'],
    ['failure', {}, [record('inconclusive')], 'x is inconclusive'],
  ])('%s: %j, case %#', (result, changes, contracts, reason) => {
    expect(grade({ ...setup, ...changes }, contracts, [])).toMatchObject({
      result,
      reasons: reason ? [expect.stringContaining(reason)] : [],
    });
  });
});

describe('an external controller on a plugin', () => {
  test('is run in real time, is identified by digests, and keeps its secret', async () => {
    const secret = 'hunter2 "with/odd&signs"';
    const at = scratch(
      smallAutoscaler({
        env: { API_KEY: secret },
        secrets: ['API_KEY'],
        args: [`--key=${secret}`],
        files: { key: secret },
      }),
    );
    const implementation = { vendor: 'Acme', product: 'Scaler', version: '1.2.3' };
    const report = await certified(
      { contracts: ['lost-response[timeout]'], controller: at('controller.yaml'), implementation },
      at,
    );
    const digest = (file) => digestOf(readFileSync(file));
    expect(report).toMatchObject({ implementation, runs: { time: 'real' }, core: { statistics: { pass: 1 } } });
    expect(report.subjects[0]).toMatchObject({
      platform: { plugin: { name: 'digitalocean.mjs', digest: digest(EXAMPLE) } },
      controller: {
        program: {
          binary: { digest: digest(process.execPath) },
          arguments: [{ name: 'main.mjs', digest: digest(at('main.mjs')) }],
          flags: [at('main.mjs'), '--key=[secret]'],
        },
      },
    });
    const files = readdirSync(at('out'), { recursive: true }).filter((name) => /\.\w+$/.test(name));
    const everything = files.map((name) => readFileSync(at('out', name), 'utf8')).join();
    expect(everything).toContain('?key=[secret]');
    for (const form of ['hunter2', btoa(secret).slice(0, 12)]) expect(everything.includes(form), form).toBe(false);
  });

  test('gets no success from an aged pass', async () => {
    const at = scratch(smallAutoscaler({ horizon: '30m' }));
    const { core } = await certified(
      { contracts: ['stalled-platform'], controller: at('controller.yaml'), realTime: false },
      at,
    );
    expect(core.reasons).toContain('idempotent-delete/stalled-platform passed with time aged, not waited for.');
  });

  test.each([
    ['throw new Error("boom");', /vendor.mjs.* boom/],
    [exampleWith('identify: () => ({ providerId: "x" })'), /vendor.mjs fails its self-check:\nBROKEN identity/],
  ])('gets no report from a broken plugin', async (text, message) => {
    const at = scratch({ ...smallAutoscaler({ plugin: './vendor.mjs' }), 'vendor.mjs': text });
    await expect(certify({ out: at('out'), controller: at('controller.yaml') })).rejects.toThrow(message);
    expect(existsSync(at('out'))).toBe(false);
  });
});

describe('no report is written', () => {
  test('into a folder that holds something', async () => {
    const at = scratch({ 'notes.txt': 'mine' });
    await expect(certify({ out: at(), platform: 'aws' })).rejects.toThrow('is not empty');
    expect(readdirSync(at())).toEqual(['notes.txt']);
  });

  test("for a contract of the user's, even under a bundled name", async () => {
    const at = scratch({ 'own.yaml': contract({ name: HEALTHY }) });
    await expect(certify({ out: at('out'), contracts: [at('own.yaml')] })).rejects.toThrow(
      'not in the conformance suite',
    );
  });

  test("for an invariant of the user's, which it would not apply", async () => {
    const rules = [{ always: 'pools.all(name, pools[name].desired > 0)', because: 'None is empty.' }];
    const at = scratch({
      'mine.yaml': { apiVersion: 'scalesafe/v1', kind: 'Invariant', name: 'mine', summary: 'Mine.', expect: rules },
    });
    await expect(certify({ out: at('out'), contracts: ['healthy', at('mine.yaml')] })).rejects.toThrow(
      'mine.yaml is not in the conformance suite',
    );
  });

  test('after an interruption', async () => {
    const [at, stop] = [scratch(), new AbortController()];
    const options = { out: at(), platform: 'aws', signal: stop.signal, onResult: () => stop.abort() };
    await expect(certify(options)).rejects.toThrow('interrupted');
    expect(readdirSync(at())).toEqual(['journals']);
  });
});

test('the exit codes follow the result, and the truth of the report', async () => {
  const cwd = scratch({ 'empty/file': '' })();
  const codeOf = async (line) => (await cli(line.split(' '), { cwd })).code;
  const common = `certify ${HEALTHY} --platform aws --repeat 2`;
  expect(
    await Promise.all([`${common} --out a`, `${common} --out b --defect lowers-without-naming`].map(codeOf)),
  ).toEqual([3, 1]);
  expect(await Promise.all(['verify b', 'verify empty', 'verify none'].map(codeOf))).toEqual([0, 1, 2]);
});
