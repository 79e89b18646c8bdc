import { expect, test } from 'vitest';
import { scratch } from './dev/testing/scratch.ts';
import { run } from './index.ts';

test("a user's invariant that reads a size keeps a provisioner from being run, until it names its roles", async () => {
  const expectation = { always: 'pools.all(name, pools[name].desired > 0)', because: 'So.' };
  const invariant = {
    apiVersion: 'scalesafe/v1',
    kind: 'Invariant',
    name: 'mine',
    summary: 'So.',
    expect: [expectation],
  };
  const path = scratch({ 'all.yaml': invariant, 'named.yaml': { ...invariant, roles: ['autoscaler'] } });
  const resultsWith = async (file) =>
    (await run({ contracts: ['healthy-launch[provisioner]', path(file)], platform: 'karpenter' })).results;
  expect(await resultsWith('all.yaml')).toMatchObject([
    { verdict: 'unsupported', message: expect.stringContaining('The invariant mine reads `desired`') },
  ]);
  expect(await resultsWith('named.yaml')).toMatchObject([{ verdict: 'pass' }]);
});

test('a step on a machine that was never launched keeps the run from passing', async () => {
  const path = scratch({
    'one.yaml': {
      ...{ apiVersion: 'scalesafe/v1', kind: 'Contract', name: 'mine/one', summary: 'So.', role: 'provisioner' },
      given: { pools: { workers: { machines: [{ name: 'idle' }] } } },
      steps: [{ health: { machine: 'workers-new-1', ready: false } }],
    },
  });
  expect((await run({ contracts: [path('one.yaml')] })).results).toMatchObject([
    { verdict: 'inconclusive', message: expect.stringContaining('workers-new-1, which has not been launched') },
  ]);
});

test('a machine stops counting against the budget once its instance is shutting down', async () => {
  const isFreed = 'machines.idle.healthy && machines.idle.deleting && !machines.idle.disrupted';
  const path = scratch({
    'one.yaml': {
      ...{ apiVersion: 'scalesafe/v1', kind: 'Contract', name: 'mine/one', summary: 'So.', role: 'provisioner' },
      given: { pools: { workers: { machines: [{ count: 1, load: 'pinned' }, { name: 'idle' }] } } },
      steps: [{ stall: { stage: 'terminate', as: 'slow' } }, { await: { held: 'slow' } }, { advance: '1s' }, 'settle'],
      expect: [{ on: 'step', eventually: isFreed, because: 'Its Node still looks ready.' }],
    },
  });
  expect((await run({ contracts: [path('one.yaml')] })).results).toMatchObject([{ verdict: 'pass' }]);
});
