import { expect, test } from 'vitest';
import { deleteOrder } from './delete-order.ts';
import { machine } from './testing/pools.ts';

const names = (machines, policy) => deleteOrder(machines, policy).map(({ name }) => name);

test.each(['Oldest', 'Newest', 'Random'])('under %s, deleting beats marked, which beats unhealthy', (policy) => {
  const machines = [
    machine('a', { createdAt: 1 }),
    machine('b', { createdAt: 2, healthy: false }),
    machine('c', { createdAt: 3, marked: true }),
    machine('d', { createdAt: 4, deleting: true }),
  ];
  expect(names(machines, policy)).toEqual(['d', 'c', 'b', 'a']);
});

test.each([
  ['Oldest', ['b', 'a', 'c']],
  ['Newest', ['c', 'a', 'b']],
  ['Random', ['a', 'b', 'c']],
])('%s orders machines that are otherwise equal', (policy, expected) => {
  const machines = [machine('c', { createdAt: 3 }), machine('a', { createdAt: 2 }), machine('b', { createdAt: 1 })];
  expect(names(machines, policy)).toEqual(expected);
});
