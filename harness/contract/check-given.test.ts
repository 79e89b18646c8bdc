import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { contract } from '../dev/testing/documents.ts';
import { checkContract } from './check-contract.ts';
import { contractSchema } from './contract.ts';

function problemsOf(pool, { budgets, ...changes } = {}) {
  const { data, error } = contractSchema.safeParse(
    contract({ given: { pools: { p: parse(pool) }, budgets }, ...changes }),
  );
  return (error?.issues ?? checkContract(data)).map(({ message }) => message);
}

test.each([
  ['machineSize: { memory: 16 }', 'Give it a unit'],
  ['machineSize: { memory: 16GB }', 'write a quantity'],
  ['machineSize: { cpu: 0 }', 'needs some CPU'],
  ['zones: [a, a]', 'listed twice'],
  ['{ zones: [east], machines: [{ count: 1, zone: west }] }', 'not in the zone west'],
  ['labels: { scalesafe.dev/pool: q }', "the harness's own"],
  ['taints: [{ key: "not valid", effect: NoSchedule }]', 'not a valid key'],
  ['taints: [{ key: node.kubernetes.io/not-ready, effect: NoSchedule }]', 'Use a `health`'],
  ['drainTimeout: 0s', 'leave the key out'],
  ['machines: [{ count: 1, grace: 1m }]', 'Give them a `load`'],
  ['machines: [{ count: 1, load: movable, grace: 1500ms }]', 'whole seconds'],
  ['machines: [{ count: 1, load: movable, stopsAfter: 1m }]', 'Raise `grace`'],
  ['machines: [{ count: 1, load: movable, pods: 3, requests: { memory: 6Gi } }]', 'more memory than'],
  ['machines: [{ count: 1, load: movable, tolerations: [{ value: x }] }]', 'give a key'],
  [
    '{ taints: [{ key: a, effect: NoExecute }], machines: [{ count: 1, load: pinned, tolerations: [] }] }',
    'Tolerate it',
  ],
])('the pool %s is refused', (pool, advice) => {
  expect(problemsOf(pool)).toEqual([expect.stringContaining(advice)]);
});

const WEB = 'machines: [{ count: 1, load: protected, app: web }]';

test.each([
  [{ budgets: { b: { minAvailable: 1, app: 'wbe' } } }, 'no pod has the app "wbe"'],
  [{ budgets: { b: { minAvailable: 1 } } }, 'no pod is `movable`'],
  [{ budgets: { b: { app: 'web' } } }, 'exactly one of'],
  [{ expect: [{ always: 'budgets.web.allowed == 0', because: 'So.' }] }, 'there is no budget "web"'],
])('%j is refused', (changes, advice) => {
  expect(problemsOf(WEB, changes)).toEqual([expect.stringContaining(advice)]);
});

test('a budget may cover pods that only a step adds', () => {
  const steps = [{ workload: { add: 1, load: 'movable', app: 'api' } }];
  expect(problemsOf(WEB, { steps, budgets: { b: { maxUnavailable: '25%', app: 'api' } } })).toEqual([]);
});
