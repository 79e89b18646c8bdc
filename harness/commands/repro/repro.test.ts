import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { selectContracts } from '../../contract/select-contracts.ts';
import { cli } from '../../dev/testing/cli.ts';
import { scratch } from '../../dev/testing/scratch.ts';
import { presets } from '../../world/controllers/controller-file.ts';
import { accountOf } from './account.ts';
import { answerOf, reproduce, reproExitCode, signsOf } from './reproduce.ts';
import { saveReproduction } from './save.ts';

const INCIDENTS = [...new Set(selectContracts(['incidents']).entries.map(({ contract }) => contract.name))];

async function exitCode(name, options = {}) {
  const { incident, report } = await reproduce(name, options);
  return reproExitCode(incident, report);
}

test.each(INCIDENTS)('%s is reproduced by its defect, and not by the sound reference', async (name) => {
  expect([await exitCode(name), await exitCode(name, { controller: 'reference' })]).toEqual([1, 0]);
});

test('the story shows the damage, and the saved file reproduces it', async () => {
  const at = scratch();
  const first = await cli(['repro', 'autoscaler-7474', '--set', 'min=20', '--save', at('bug.yaml')]);
  expect(first).toMatchObject({ code: 1, stdout: expect.stringContaining('The pool workers went from 25 to 20.') });
  expect(readFileSync(at('bug.yaml'), 'utf8')).toContain('# REPRODUCED with reference+decrement-on-retry on rancher');
  expect(await cli(['repro', at('bug.yaml')])).toMatchObject({
    code: 1,
    stdout: first.stdout.replace('run autoscaler-7474', `run ${at('bug.yaml')}`).replace(' --set min=20', ''),
  });
});

test('repeats are counted', async () => {
  expect(await cli(['repro', 'autoscaler-5829', '--repeat', '2', '--jobs', '1'])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/REPRODUCED in 2 of 2 runs.*It failed in 2 of 2 runs\./s),
  });
  const [result] = (await reproduce('autoscaler-5829', { repeat: 2, jobs: 1 })).report.results;
  expect(result.repeats.map(({ broken }) => broken)).toEqual([result.broken, result.broken]);
});

test('an incident that only some runs show is reproduced in so many of them, wherever the answer is given', async () => {
  const at = scratch();
  const reproduction = await reproduce('autoscaler-5829', {});
  const { incident, report } = reproduction;
  const [result] = report.results;
  const repeats = [result, { verdict: 'pass' }, { verdict: 'fail', broken: ['another'] }];
  report.results = [{ ...result, flaky: true, repeats }, result];
  expect(accountOf(incident, report)).toMatch(/^REPRODUCED in 1 of 3 runs with .* {2}reproduced in 1 of 3 runs {2}/ms);
  expect(reproExitCode(incident, report)).toBe(1);

  await saveReproduction(reproduction, { file: at('bug.yaml'), excerpts: new Map() });
  expect(readFileSync(at('bug.yaml'), 'utf8')).toContain('# REPRODUCED in 1 of 3 runs');
  expect(readFileSync(at('bug.md'), 'utf8')).toMatch(/^# .* \(in 1 of 3 runs\)\n.*it failed in 1 of 3 runs/s);
});

test('a run that fails in another way does not hide a later one that shows the incident', async () => {
  const at = scratch({
    'chance.yaml': {
      ...{ apiVersion: 'scalesafe/v1', kind: 'Contract', name: 'mine/chance', role: 'machine-controller' },
      summary: 'The seed decides when a Node registers.',
      given: { pools: { workers: { machines: [{ name: 'old', load: 'movable' }] } } },
      steps: [{ rollout: { pool: 'workers' } }, { advance: '10s' }],
      expect: [{ on: 'node.registered', never: 'int(now * 1000.0) % 2 == 0', because: 'It must be odd.' }],
    },
  });
  const options = { defect: 'terminates-undrained', platform: 'cluster-api', seed: 5, repeat: 2 };
  const { incident, report } = await reproduce(at('chance.yaml'), options);
  expect(report.results[0].repeats.map((one) => answerOf(incident, one))).toEqual(['cannot tell', 'reproduced']);
  expect(accountOf(incident, report)).toMatch(/^REPRODUCED in 1 of 2 runs .*It must be odd.*--seed 6/ms);
  expect(reproExitCode(incident, report)).toBe(1);
});

test('a changed parameter can show that a mitigation works', async () => {
  expect(await exitCode('autoscaler-7474', { set: { min: 24 } })).toBe(0);
  expect(await exitCode('autoscaler-5829', { set: { protected: true } })).toBe(0);
  await expect(exitCode('autoscaler-7474', { set: { mn: 1 } })).rejects.toThrow('Did you mean "min"?');
});

test('binaries are run side by side under the preset that fits, and one that exits gives no answer', async () => {
  const { incident, report } = await reproduce('autoscaler-7474', { compare: ['true', 'false'] });
  expect(report.results.map(({ controller }) => controller)).toEqual([
    'cluster-autoscaler/rancher (true)',
    'cluster-autoscaler/rancher (false)',
  ]);
  expect(reproExitCode(incident, report)).toBe(3);
});

test('a failure for another reason does not count as reproducing the incident', async () => {
  const { incident, report } = await reproduce('autoscaler-7474', {
    defect: 'lowers-without-naming',
    set: { min: 24 },
  });
  expect(report.results.map((result) => [result.verdict, answerOf(incident, result)])).toEqual([
    ['fail', 'cannot tell'],
  ]);
});

const FINDINGS = selectContracts(['findings']).entries.map(({ contract }) => contract);

test.each(FINDINGS)('$name has its cause and its preset, and the sound reference does not show it', async (finding) => {
  expect(finding.incident.cause).toBeDefined();
  expect([...presets().keys()]).toContain(finding.incident.controller);
  expect(signsOf(finding)).not.toEqual([]);
  expect(await exitCode(finding.name, { controller: 'reference' })).toBe(0);
});

test('a finding needs a real program, runs under its own preset, and is not part of the default run', async () => {
  const name = 'rancher-lost-decrement';
  await expect(exitCode(name)).rejects.toThrow('was seen in cluster-autoscaler 1.36.1');
  const { report } = await reproduce(name, { binary: 'false' });
  expect(report.results).toMatchObject([{ controller: 'cluster-autoscaler/rancher' }]);
  expect(selectContracts([]).entries.filter(({ contract }) => contract.kind === 'Incident')).toEqual([]);
});

test('a finding is reproduced only by a failure of the invariant that it names', () => {
  const finding = { expect: [], incident: { breaks: 'floor' } };
  const answers = [['floor', 'ceiling'], ['ceiling']].map((broken) => answerOf(finding, { verdict: 'fail', broken }));
  expect(answers).toEqual(['reproduced', 'cannot tell']);
});

test('the saved report stands alone: its own scenario and command reproduce the bug', async () => {
  const at = scratch();
  writeFileSync(at('bug.md'), 'mine');
  await cli(['repro', 'autoscaler-5829', '--save', at('bug.yaml'), '--product-version', 'v9.9']);
  const report = readFileSync(at('bug.2.md'), 'utf8');
  expect(readFileSync(at('bug.md'), 'utf8')).toBe('mine');
  expect(report).not.toContain(at(''));
  for (const text of [
    'Reproduced: it failed in 1 of 1 run.',
    '## What was expected',
    'Release: v9.9',
    '## Timeline',
    '>>> event',
  ])
    expect(report).toContain(text);

  writeFileSync(at('copy.yaml'), /```yaml\n(.*)\n```/s.exec(report)[1]);
  const [, , , ...flags] = /```sh\n(.*)/.exec(report)[1].split(' ');
  expect(await cli(['repro', at('copy.yaml'), ...flags])).toMatchObject({ code: 1 });
});

test('the report of a run that passed claims no bug', async () => {
  const at = scratch();
  await cli(['repro', 'autoscaler-5829', '--controller', 'reference', '--save', at('bug.yaml')]);
  const report = readFileSync(at('bug.md'), 'utf8');
  expect(report).toMatch(/^# Not shown by this run: .*\n\n## What happened\n\nNot reproduced in 1 run.\n\n##/);
  expect(report).toMatch(/```sh\n.* --controller reference\n/);
});
