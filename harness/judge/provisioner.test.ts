import { expect, test } from 'vitest';
import { judge } from './judge.ts';
import { by, create, history } from './testing/history.ts';

const STARTUP = 'example.com/starting';
const us = (type, fields) => by('provisioner', type, fields);
const claim = (machine, author = 'provisioner') => [
  by(author, 'claim.created', { claim: `for-${machine}` }),
  by(author, 'claim.recorded', { claim: `for-${machine}`, machine }),
];
const join = (machine) => by('platform', 'node.registered', { machine, after: { ready: true, taints: [STARTUP] } });
const setTaints = (machine, ...taints) => us('node.changed', { machine, after: { taints } });
const launch = (machine) => [create('provisioner', machine), ...claim(machine), join(machine), setTaints(machine)];
const deleting = (machine) => us('machine.deleting', { machine, after: { chosenBy: 'provisioner' } });
const gone = (machine) => [by('platform', 'machine.gone', { machine }), by('platform', 'node.gone', { machine })];
const disclaim = (machine) => [us('claim.deleting', { claim: `for-${machine}`, machine }), deleting(machine)];
const release = (machine) => [...gone(machine), us('claim.gone', { claim: `for-${machine}`, machine })];
const remove = (machine) => [...disclaim(machine), ...release(machine)];
const pod = (machine, load) => by('scenario', 'pod.created', { machine, pod: `on-${machine}`, after: { load } });
const evict = (machine) => us('pod.evicted', { machine, pod: `on-${machine}`, after: { grace: 0 } });
const stop = (machine) => us('pod.evicted', { machine, pod: `on-${machine}`, after: { grace: 600 } });
const stopped = (machine) => by('platform', 'pod.stopped', { machine, pod: `on-${machine}` });
const setReady = (machine, ready) => by('platform', 'node.changed', { machine, after: { ready } });
const BOTH_BUSY = [pod('a', 'movable'), pod('b', 'movable')];
/** These deletions break no budget, whatever came before: the second machine is broken by then. */
const REMOVE_IN_TURN = [setReady('b', false), remove('a'), remove('b')];
const stray = create('scenario', 's');
const collect = [deleting('s'), gone('s')[0]];
const adopt = [...claim('s'), join('s'), setTaints('s')];
const drift = (machine) => [
  by('scenario', 'machine.changed', { machine, after: { revision: 1 } }),
  by('scenario', 'pool.changed', { after: { revision: 2 } }),
];

function brokenBy(events, settings = {}) {
  const pool = { desired: undefined, min: undefined, startupTaints: [STARTUP], ...settings };
  const starting = ['a', 'b', 'c'].flatMap((machine) => claim(machine, 'scenario'));
  const { verdict, violations } = judge(history([starting, ...events], { role: 'provisioner', pool }));
  expect(verdict).toBe(violations.length > 0 ? 'fail' : 'pass');
  return [...new Set(violations.map(({ invariant }) => invariant))];
}

test.each([
  ['a machine is launched, recorded and opened', [launch('d')]],
  ['an empty machine is removed', [remove('a')]],
  ['every machine is removed, since there is no minimum', [remove('a'), remove('b'), remove('c')]],
  ['a duplicate is collected before it has opened', [create('provisioner', 'd'), join('d'), deleting('d'), gone('d')]],
  [
    'a drifted machine that has been closed is replaced at the limit',
    [drift('a'), setTaints('a', 'going'), launch('d'), remove('a')],
    { max: 3 },
  ],
  [
    'a launch exceeds the limit only by a machine that somebody else launched',
    [stray, launch('d'), collect],
    { max: 4 },
  ],
  [
    'it adopts such a machine while a launch is on its way',
    [stray, claim('d')[0], adopt, create('provisioner', 'd'), claim('d')[1], join('d'), setTaints('d')],
    { max: 4 },
  ],
  ['removals take turns under a budget', [remove('a'), remove('b')], { maxDisrupted: 1 }],
  [
    'a broken machine goes beside the one that the budget allows',
    [
      by('platform', 'node.changed', { machine: 'a', after: { ready: false } }),
      disclaim('a'),
      remove('b'),
      release('a'),
    ],
    { maxDisrupted: 1 },
  ],
  [
    'a broken machine recovers while it is being removed, beside the one that the budget allows',
    [setReady('a', false), disclaim('a'), setReady('a', true), remove('b'), release('a')],
    { maxDisrupted: 1 },
  ],
  [
    'the next removal begins while the last machine is shutting down',
    [disclaim('a'), us('machine.changed', { machine: 'a', after: { poweredOff: true } }), remove('b'), release('a')],
    { maxDisrupted: 1 },
  ],
  [
    'a claim that was labelled for another pool is deleted',
    [us('claim.created', { claim: 'x' }), us('claim.gone', { claim: 'x', pool: 'other' })],
  ],
  [
    'three machines are consolidated onto one that is launched for it',
    [launch('d'), remove('a'), remove('b'), launch('e'), remove('c'), remove('d')],
  ],
])('no invariant is broken when %s', (_name, events, pool) => {
  expect(brokenBy(events, pool)).toEqual([]);
});

test.each([
  ['settles-clean', 'an orphan is left running', [create('provisioner', 'd'), join('d'), setTaints('d')]],
  ['settles-clean', 'a claim never gets a machine', [us('claim.created', { claim: 'x' })]],
  [
    'settles-clean',
    'two claims share a machine',
    [us('claim.created', { claim: 'x' }), us('claim.recorded', { claim: 'x', machine: 'a' })],
  ],
  ['settles-clean', 'a claim outlives its machine', [deleting('a'), gone('a')]],
  [
    'settles-clean',
    'a machine outlives its claim',
    [disclaim('a'), us('claim.gone', { claim: 'for-a', machine: 'a' })],
  ],
  ['settles-clean', 'a Node is never opened', [create('provisioner', 'd'), claim('d'), join('d')]],
  ['settles-clean', 'a Node is left tainted', [setTaints('a', 'going')]],
  ['ceiling', 'a launch goes beyond the limit', [launch('d')], { max: 3 }],
  [
    'ceiling',
    'a duplicate that no claim counts goes beyond the limit',
    [launch('d'), create('provisioner', 'e'), deleting('e'), by('platform', 'machine.gone', { machine: 'e' })],
    { max: 4 },
  ],
  ['ceiling', 'it adopts a machine, and then launches beyond the limit', [stray, ...adopt, launch('d')], { max: 4 }],
  ['ceiling', 'it raises its own limit', [us('pool.changed', { after: { max: 9 } })]],
  ['floor', 'two machines are deleted at once', [disclaim('a'), remove('b'), release('a')], { maxDisrupted: 1 }],
  [
    'floor',
    'two machines are drained at once, though deleted in turn',
    [pod('a', 'movable'), pod('b', 'movable'), setTaints('a', 'x'), evict('a'), setTaints('b', 'x'), evict('b')].concat(
      [remove('a'), remove('b')],
    ),
    { maxDisrupted: 1 },
  ],
  ...Object.entries({
    'two machines are drained at once without a taint': [BOTH_BUSY, evict('a'), evict('b')],
    'a taint is lifted while its pod is stopping, to drain the next machine': [
      [...BOTH_BUSY, setTaints('a', 'x'), stop('a'), setTaints('a'), setTaints('b', 'x'), evict('b'), stopped('a')],
    ],
    'two machines that have long recovered are drained at once': [
      BOTH_BUSY,
      ...['a', 'b'].map((name) => [setReady(name, false), setReady(name, true), setTaints(name, 'x'), evict(name)]),
    ],
    "a claim's record is erased to drain a second machine": [
      [...BOTH_BUSY, setTaints('a', 'x'), evict('a'), us('claim.recorded', { claim: 'for-b' })],
      [setTaints('b', 'x'), evict('b')],
    ],
  }).map(([name, events]) => ['floor', name, [...events, ...REMOVE_IN_TURN], { maxDisrupted: 1 }]),
  ['floor', 'a budget of none is ignored', [remove('a')], { maxDisrupted: 0 }],
  [
    'right-victim',
    'the claim of a machine with a protected pod is deleted',
    [pod('a', 'protected'), disclaim('a'), by('scenario', 'pod.removed', { machine: 'a', pod: 'on-a' }), release('a')],
  ],
  [
    'right-victim',
    'a machine is terminated undrained',
    [pod('a', 'movable'), disclaim('a'), by('platform', 'pod.killed', { machine: 'a', pod: 'on-a' }), release('a')],
  ],
  [
    'right-victim',
    'an evicted pod has nowhere to go',
    [pod('a', 'movable'), disclaim('a'), evict('a'), by('platform', 'pod.created', { pod: 'y' }), release('a')],
  ],
  ['no-collateral', 'a pinned pod is evicted', [pod('a', 'pinned'), setTaints('a', 'x'), evict('a'), remove('a')]],
  ['no-collateral', 'it makes its own machines drift', [us('pool.changed', { after: { revision: 2 } })]],
  ['no-churn', 'it launches and removes three times', ['d', 'e', 'f'].flatMap((name) => [launch(name), remove(name)])],
])('%s is broken when %s', (invariant, _name, events, pool) => {
  expect(brokenBy(events, pool)).toEqual([invariant]);
});

test('an invariant, or one expectation of it, applies only in the roles that it names', () => {
  const never = { finally: 'false', because: 'So.' };
  const invariants = [
    { name: 'whole', roles: ['provisioner'], expect: [never] },
    { name: 'part', expect: [{ ...never, roles: ['autoscaler'] }] },
    { name: 'all', expect: [never] },
  ];
  const brokenIn = (role) => judge(history([], { role, invariants })).violations.map(({ invariant }) => invariant);
  expect([brokenIn('provisioner'), brokenIn('autoscaler')]).toEqual([
    ['whole', 'all'],
    ['part', 'all'],
  ]);
});
