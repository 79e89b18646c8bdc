import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { contract, play, scripted } from '../../dev/testing/documents.ts';
import { scratch } from '../../dev/testing/scratch.ts';
import { check } from '../../index.ts';
import { runContract } from '../../runner/run-contract.ts';
import { startCluster } from '../../world/clusters/start-cluster.ts';
import { referenceController } from '../../world/controllers/reference.ts';
import { plan } from './plan.ts';
import { programsOf } from './result-of.ts';
import { run } from './run.ts';

const BOTH = { platform: 'cluster-api', alongside: 'reference' };

describe('with a controller alongside', () => {
  test('a stall stops it too, a failure says whose write it was, and a baseline keeps the two kinds of run apart', async () => {
    const at = scratch({});
    const options = { contracts: ['lost-response[timeout]'], defect: 'decrement-on-retry', baseline: at('known.yaml') };
    const [result] = (await run({ ...options, ...BOTH, updateBaseline: true })).results;
    expect(result).toMatchObject({ verdict: 'fail', alongside: 'reference', known: expect.any(String) });
    expect(result.rerun).toContain('--alongside reference');
    expect(result.story.join('\n')).toContain(
      'a write by the autoscaler (reference+decrement-on-retry): PUT machinedeployments/workers',
    );
    expect(readFileSync(at('known.yaml'), 'utf8')).toContain('alongside: reference');

    const alone = await run({ ...options, platform: 'cluster-api' });
    expect([alone.results[0].known, alone.baselineProblems]).toEqual([undefined, undefined]);
  });

  test('a stalled one need not show its turns', async () => {
    const steps = [{ stall: { stage: 'reconcile' } }, { await: { loops: 4 } }];
    const { verdict, all } = await play({ steps }, BOTH);
    expect([verdict, all('machine.deleting')]).toMatchObject([
      'pass',
      [{ machine: 'idle', role: 'machine-controller' }],
    ]);
    expect(all('machine.deleting')[0].seq).toBeGreaterThan(all('fault.cleared')[0].seq);
  });

  test('an autoscaler that scales the fleet of a contract that expects none gives no verdict on its expectations', async () => {
    const expectations = [{ always: 'pools.workers.desired == 3', because: 'No step scales it.' }];
    const { verdict, message, at, journal } = await play({ role: 'machine-controller', expect: expectations }, BOTH);
    expect([verdict, message]).toEqual([
      'inconclusive',
      expect.stringContaining('The autoscaler alongside scaled the fleet'),
    ]);
    expect((await check([at('out', journal)])).results).toMatchObject([{ verdict, message }]);
  });

  test('the report records its program', async () => {
    const at = scratch({
      'one.yaml': contract(),
      ...scripted('', { role: 'machine-controller', platform: 'gardener' }),
    });
    const trials = await plan({ contracts: [at('one.yaml')], alongside: at('controller.yaml') });
    expect(trials.map(({ platform }) => platform.name)).toEqual(['gardener']);
    expect(await programsOf(trials, {})).toMatchObject([
      { controller: 'script', alongside: true, arguments: [{ name: 'main.mjs' }] },
    ]);
  });
});

// The autoscaler lowers the pool without naming the idle machine, so a busy one may go.
test.each([
  ['autoscaler', 'cluster-api', 'fail', 'Each decrement needs a named machine'],
  ['machine-controller', 'cluster-api', 'inconclusive', 'which changes spec.replicas'],
  ['machine-controller', 'gardener', 'inconclusive', 'which changes spec.replicas'],
])('a wrapper that starts both controllers as the %s on %s gets no pass', async (role, platform, verdict, words) => {
  const at = scratch({ 'one.yaml': contract({ role }) });
  const [trial] = await plan({ contracts: [at('one.yaml')], platform });
  const both = [
    await referenceController({ role: 'autoscaler', platform, defect: 'lowers-without-naming' }),
    await referenceController({ role: 'machine-controller', platform }),
  ];
  async function attach(link) {
    const all = await Promise.all(both.map((one) => one.attach(link)));
    const each = (method) => async () => void (await Promise.all(all.map((one) => one[method]())));
    return { ...all[0], start: each('start'), dispose: each('dispose') };
  }
  const controllers = [{ ...trial.controllers[0], attach }];
  const { judgement } = await runContract(
    { ...trial, controllers },
    { cluster: await startCluster({ name: 'embedded' }), seed: 1 },
  );
  expect(judgement).toMatchObject({ verdict, message: expect.stringContaining(words) });
});

const node = process.execPath;
test.each([
  [{ alongsideBinary: node }, '--alongside-binary needs --alongside'],
  [{ alongside: 'reference', alongsideCrds: '.' }, '--alongside-crds needs --alongside, with a preset or a file'],
  [{ alongside: 'gardener-mc' }, '--alongside: "gardener-mc" is neither a preset nor a file'],
  [{ alongside: 'gardener-mcm' }, 'Add --alongside-binary PATH, or give it a `command`'],
  [{ alongside: 'gardener-mcm', alongsideBinary: './nothing' }, '--alongside-binary: ./nothing does not exist'],
  [
    { alongside: 'gardener-mcm', alongsideBinary: node, alongsideCrds: 'nothing' },
    '--alongside-crds: there is no folder',
  ],
  [
    { alongside: 'gardener-mcm', alongsideBinary: node, platform: 'aws' },
    'is for gardener, and the controller under test for aws',
  ],
  [{ alongside: 'cluster-api', alongsideBinary: node }, 'needs a real API server'],
  [{ alongside: 'reference', platform: 'aws' }, 'the reference has no other role on aws'],
  [{ alongside: 'script' }, 'has the role autoscaler, which is the one under test'],
  [{ controller: 'script', replicas: 2 }, 'does not say that it elects a leader'],
  [{ replicas: 1.5 }, '--replicas: give a whole number from 1 to 5'],
])('%j is refused', async (options, message) => {
  const at = scratch(scripted(''));
  const given = JSON.parse(JSON.stringify(options).replace('"script"', JSON.stringify(at('controller.yaml'))));
  await expect(plan({ contracts: ['healthy'], ...given })).rejects.toThrow(message);
});
