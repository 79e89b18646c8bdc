import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { selectContracts } from '../../contract/select-contracts.ts';
import { cli } from '../../dev/testing/cli.ts';
import { scratch } from '../../dev/testing/scratch.ts';
import { answerOf, reproduce, reproExitCode } from './reproduce.ts';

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
