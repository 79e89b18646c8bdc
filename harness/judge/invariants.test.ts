import { expect, test } from 'vitest';
import { judge } from './judge.ts';
import { by, create, history, mark, remove, resize } from './testing/history.ts';

const pod = (machine, load = 'pinned') => by('scenario', 'pod.created', { machine, pod: 'x', after: { load } });
const kill = (machine) => by('platform', 'pod.killed', { machine, pod: 'x' });
const rollout = [
  by('scenario', 'set.created', { set: 'old', after: { revision: 1, desired: 3 } }),
  by('scenario', 'pool.changed', { after: { revision: 2 } }),
];
const withPod = (machine, load) => {
  const [deleting, ...rest] = remove('autoscaler', machine);
  return [pod(machine, load), deleting, resize('autoscaler', 2), kill(machine), ...rest];
};

const brokenBy = (events, options) => [
  ...new Set(judge(history(events, options)).violations.map(({ invariant }) => invariant)),
];

test.each([
  ['a marked machine goes', [mark('autoscaler', 'a'), resize('autoscaler', 2), remove('platform', 'a', 'autoscaler')]],
  [
    'a machine is terminated by name',
    [remove('autoscaler', 'a').slice(0, 1), resize('autoscaler', 2), remove('autoscaler', 'a').slice(1)],
  ],
  ['it is deleted first, and paid for when it has gone', [remove('autoscaler', 'a'), resize('autoscaler', 2)]],
  [
    'a machine that has the name of an earlier one is terminated by name',
    [
      [remove('autoscaler', 'a').slice(0, 1), resize('autoscaler', 2), remove('autoscaler', 'a').slice(1)],
      [resize('autoscaler', 3), create('autoscaler', 'a')],
      [remove('autoscaler', 'a').slice(0, 1), resize('autoscaler', 2), remove('autoscaler', 'a').slice(1)],
    ].flat(),
  ],
  ['the operator scales down', [resize('scenario', 1), remove('platform', 'a'), remove('platform', 'b')]],
  [
    'the operator scales down, and the autoscaler too',
    [
      resize('scenario', 2),
      mark('autoscaler', 'a'),
      resize('autoscaler', 1),
      remove('platform', 'a', 'autoscaler'),
      remove('platform', 'b'),
    ],
  ],
  ['an unmet request is withdrawn', [resize('autoscaler', 5), resize('autoscaler', 3)]],
  [
    'a machine that is not in service goes with it',
    [
      resize('autoscaler', 4),
      create('platform', 'd', { phase: 'Pending' }),
      resize('autoscaler', 3),
      remove('platform', 'd'),
    ],
  ],
  ['a server dies with its pod', [pod('a'), remove('scenario', 'a'), kill('a'), create('platform', 'd')]],
  ['a DaemonSet pod dies with its machine', withPod('a', 'daemon')],
  ["a surplus is kept by the operator's protection", [resize('autoscaler', 2)], { pool: { protected: true } }],
  ['a rollout surges, then removes an old machine', [rollout, create('machines', 'd'), remove('machines', 'a')]],
])('nothing is broken when %s', (_, events, options = {}) => {
  expect(brokenBy(events, options)).toEqual([]);
});

test.each([
  [
    'one mark pays twice',
    [mark('autoscaler', 'a'), resize('autoscaler', 2), resize('autoscaler', 1)],
    'decrements-conserved',
  ],
  [
    'a mark is renewed to pay again',
    [
      mark('autoscaler', 'a'),
      resize('autoscaler', 2),
      by('autoscaler', 'machine.unmarked', { machine: 'a' }),
      mark('autoscaler', 'a'),
      resize('autoscaler', 1),
    ],
    'decrements-conserved',
  ],
  [
    'a terminating machine counts as named and as unfilled',
    [remove('autoscaler', 'a').slice(0, 1), resize('autoscaler', 1)],
    'decrements-conserved',
  ],
  [
    'a slot has filled by the time of the write',
    [resize('autoscaler', 5), create('scenario', 'd'), resize('autoscaler', 3)],
    'decrements-conserved',
  ],
  [
    'the platform takes another machine than the marked one',
    [mark('autoscaler', 'a'), resize('autoscaler', 2), remove('platform', 'b')],
    'right-victim',
  ],
  [
    'a second machine goes while the first is going',
    [resize('scenario', 2), remove('machines', 'a').slice(0, 1), remove('machines', 'b')],
    'right-victim',
  ],
  ['a named machine is not drained', withPod('a', 'movable'), 'right-victim'],
  ['an autoscaler goes below min', [mark('autoscaler', 'a'), resize('autoscaler', 2)], 'floor', { pool: { min: 3 } }],
  ['a rollout removes before it surges', [rollout, remove('machines', 'a')], 'floor'],
  ['an autoscaler goes above max', [resize('autoscaler', 6)], 'ceiling'],
  ['a rollout goes beyond its surge', [rollout, create('machines', 'd'), create('machines', 'e')], 'ceiling'],
  ['a mark is left', [mark('autoscaler', 'a')], 'settles-clean'],
  ['a taint is left', [by('autoscaler', 'node.changed', { machine: 'a', after: { taints: ['x'] } })], 'settles-clean'],
  ['a Node is left', [remove('autoscaler', 'a').slice(0, 2), resize('autoscaler', 2)], 'settles-clean'],
  ['a pool stays short', [resize('autoscaler', 4)], 'settles-clean'],
])('when %s', (_, events, invariant, options = {}) => {
  expect(brokenBy(events, options)[0]).toBe(invariant);
});
