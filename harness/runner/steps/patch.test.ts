import { expect, test } from 'vitest';
import { play } from '../../dev/testing/documents.ts';

test('a budget that a patch makes gets a computed status, in place of the one that was written', async () => {
  const object = {
    apiVersion: 'policy/v1',
    kind: 'PodDisruptionBudget',
    resource: 'poddisruptionbudgets',
    name: 'web',
  };
  const merge = {
    spec: { maxUnavailable: 1, selector: { matchLabels: { 'scalesafe.dev/load': 'movable' } } },
    status: { observedGeneration: 1, disruptionsAllowed: 0 },
  };
  const light = (name) => ({ name, load: 'movable' });
  const result = await play({
    given: { pools: { workers: { machines: [{ count: 2, load: 'pinned' }, light('a'), light('b')] } } },
    steps: [{ patch: { object, merge } }, { await: 'machines.a.gone && machines.b.gone' }],
    expect: [{ finally: 'budgets.web.allowed == 1 && budgets.web.healthy == 2', because: 'It has refilled.' }],
  });
  expect(result).toMatchObject({ verdict: 'pass' });
});
