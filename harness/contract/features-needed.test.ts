import { expect, test } from 'vitest';
import { contract } from '../dev/testing/documents.ts';
import { contractSchema } from './contract.ts';
import { changesLimits, featuresNeededBy } from './features-needed.ts';

const parsed = (pool, step: unknown = 'settle') =>
  contractSchema.parse(
    contract({ given: { pools: { workers: { machines: [{ name: 'one' }], ...pool } } }, steps: [step] }),
  );

test.each([
  [{ zones: ['a'], labels: { a: 'b' }, tags: {}, suspended: [] }, undefined, []],
  [{ deletePolicy: 'Newest' }, undefined, ['delete-policy']],
  [{ tags: { a: 'b' } }, undefined, ['group-tags']],
  [{ suspended: ['Launch'] }, undefined, ['suspended-processes']],
  [{ terminationHook: '1m' }, undefined, ['termination-hooks']],
  [{ machines: [{ name: 'one', spot: true }] }, undefined, ['spot']],
  [{ machines: [] }, undefined, []],
  [{ machines: [], labels: { a: 'b' } }, undefined, ['scale-from-zero']],
  [{ machines: [] }, { workload: { add: 1, for: 'workers' } }, ['scale-from-zero']],
  [{}, { lag: { request: 'pool.read' } }, []],
  [{}, { lag: { request: 'pool.read', behind: '5s' } }, ['lagging-reads']],
])('the pool %j with the step %j needs %j', (pool, step, features) => {
  expect(featuresNeededBy(parsed(pool, step))).toEqual(features);
});

test.each([
  [{ to: 2 }, false],
  [{ min: 0 }, true],
  [{ max: 2 }, true],
])('whether scale %j changes limits: %s', (change, expected) => {
  expect(changesLimits(parsed({}, { scale: { pool: 'workers', ...change } }))).toBe(expected);
});
