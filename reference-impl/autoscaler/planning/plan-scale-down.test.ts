import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseResources } from '../resources.ts';
import { machine, nodesOf, pod, pool } from '../testing/fleet.ts';
import { planScaleDown } from './plan-scale-down.ts';

const removed = (workers, pending = []) =>
  planScaleDown([workers], nodesOf([workers]), pending, (node) => node.name === 'backed-off').map(
    ({ node }) => node.name,
  );
const busy = (name, cpu) => machine(name, [pod(cpu, { kind: 'pinned' })]);

test('takes every idle node at once, whatever daemons it runs', () => {
  expect(removed(pool([busy('a', 750), machine('b'), machine('c', [pod(600, { kind: 'daemon' })])]))).toEqual([
    'b',
    'c',
  ]);
});

test.each([
  ['a pinned pod', machine('x', [pod(1, { kind: 'pinned' })])],
  ['half of its cpu requested', machine('x', [pod(500)])],
  ['half of its memory requested', machine('x', [pod(1, { requests: parseResources({ memory: '512Mi' }) })])],
  ['a pod that selects no other node', machine('x', [pod(1, { nodeSelector: { disk: 'ssd' } })])],
  ['scale-down disabled', machine('x', [], { scaleDownDisabled: true })],
  ['a Node that is not ready', machine('x', [], { ready: false })],
  ['no Node', { ...machine('x'), node: undefined }],
  ['its decrement made', { ...machine('x'), leaving: true }],
  ['a drain that was given up', machine('backed-off')],
])('keeps a machine with %s', (_, kept) => {
  expect(removed(pool([busy('a', 100), kept]))).toEqual([]);
});

test('stops at the minimum, and finishes a removal before it begins another', () => {
  expect(removed(pool([machine('a'), machine('b'), machine('c', [], { taintedAt: 0 })], { min: 2 }))).toEqual(['c']);
});

test('does not count unfilled slots towards the minimum', () => {
  expect(removed(pool([machine('a'), machine('b')], { min: 2, desired: 4 }))).toEqual([]);
});

test('keeps the node that a pending pod is about to get', () => {
  expect(removed(pool([busy('a', 750), machine('b'), machine('c')]), [pod(750)])).toEqual(['c']);
});

test('frees the room that it tried for a node that has to stay', () => {
  const stays = machine('stays', [pod(200), pod(200)], { cordoned: true });
  const goes = machine('goes', [pod(200), pod(0)], { cordoned: true });
  expect(removed(pool([busy('a', 750), stays, goes]))).toEqual(['goes']);
});

test('with pods of one size, removes as many nodes as it can and never more than the rest can hold', () => {
  const loads = fc.array(fc.integer({ min: 0, max: 4 }), { maxLength: 12 });
  const property = fc.property(loads, (counts) => {
    const workers = pool(counts.map((count, index) => machine(`${index}`, Array(count).fill(pod(250)))));
    const left = counts.length - removed(workers).length;
    const needed = Math.ceil(counts.reduce((sum, count) => sum + count, 0) / 4);
    expect(left).toBe(Math.max(needed, counts.filter((count) => count >= 2).length));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
