import { chmodSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratch } from '../../dev/testing/scratch.ts';
import { check, run } from '../../index.ts';
import { digestOf } from '../../judge/journal-text.ts';
import { merge } from './merge.ts';

const PROGRAM = '#!/bin/sh\nexit 7\n';

/** Runs one shard as a machine of its own would: from its own folder, with its own copy of each file. */
async function shard(index, { program = PROGRAM, config = 'a', file = {}, options = {}, token = 'hunter2-one' } = {}) {
  const at = scratch({
    program,
    config,
    'controller.yaml': {
      ...{ apiVersion: 'scalesafe/v1', kind: 'Controller', name: 'mine', role: 'autoscaler', platform: 'aws' },
      ...{ command: ['./program', './config'], args: [`--token=${token}`], env: { TOKEN: token }, secrets: ['TOKEN'] },
      ...file,
    },
  });
  chmodSync(at('program'), 0o755);
  await run({
    contracts: ['healthy'],
    controller: at('controller.yaml'),
    shard: `${index}/2`,
    out: at('out'),
    ...options,
  });
  return at('out');
}

test('reports and journals say which program ran, without its secrets, and its shards merge from any folder', async () => {
  const first = await shard(1);
  const merged = await merge([first, await shard(2, { token: 'hunter2-two' })]);
  expect(merged.programs).toMatchObject([
    {
      controller: 'mine',
      binary: { name: 'program', digest: digestOf(PROGRAM) },
      arguments: [{ name: 'config', digest: digestOf('a') }],
      flags: [expect.stringMatching(/config$/), '--token=[secret]'],
    },
  ]);
  expect((await check([`${first}/${merged.results[0].journal}`])).programs).toEqual(merged.programs);
  expect(readFileSync(`${first}/summary.md`, 'utf8')).toContain(digestOf(PROGRAM).slice(7, 19));
});

test('shards that differ in anything that can change a verdict are refused, with what it is', async () => {
  const first = await shard(1);
  const known = [{ contract: 'idempotent-delete/healthy', platform: 'aws', reason: 'So.' }];
  const baseline = scratch({ 'b.yaml': { apiVersion: 'scalesafe/v1', kind: 'Baseline', known } })('b.yaml');
  const settings = "controller's flags, files or settings";
  for (const [changes, difference] of [
    [{ program: `${PROGRAM}# rebuilt\n` }, 'binary or image'],
    [{ config: 'b' }, settings],
    [{ file: { args: ['--fast'] } }, settings],
    [{ file: { files: { 'cloud.conf': 'x' } } }, settings],
    [{ file: { horizon: '1m' } }, settings],
    [{ file: { timerSlack: '1s' } }, settings],
    [{ options: { clock: 'real' } }, 'clock'],
    [{ options: { baseline } }, 'baseline'],
  ]) {
    await expect(merge([first, await shard(2, changes)])).rejects.toThrow(`They differ in the ${difference}`);
  }
});
