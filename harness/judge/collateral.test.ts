import { describe, expect, test } from 'vitest';
import { judge } from './judge.ts';
import { by, create, history, mark, passes, remove, resize } from './testing/history.ts';

const onA = (author, type, after) => by(author, type, { machine: 'a', pod: 'x', after });
const pod = (load = 'movable') => onA('scenario', 'pod.created', { load, grace: 30 });
const evict = (author, grace = 30) => onA(author, 'pod.evicted', { grace });
const deletePod = (author, orderedBy, grace = 30) => onA(author, 'pod.deleted', { grace, orderedBy });
const stopped = onA('platform', 'pod.stopped');
const killed = onA('platform', 'pod.killed');
const node = (author, after) => by(author, 'node.changed', { machine: 'a', after });
const taint = node('autoscaler', { taints: ['leaving'] });
const untaint = node('autoscaler', { taints: [] });
const wait = (seconds) => by('scenario', 'time.advanced', { after: { ms: seconds * 1000, aged: true } });
const [terminate, ...gone] = remove('autoscaler', 'a');
const lower = resize('autoscaler', 2);
const scaleIn = [terminate, lower, ...gone];
/** The operator scales down, and the machine controller begins to remove `a`. */
const retire = [resize('scenario', 2), remove('machines', 'a')[0]];
const deleteNode = (author, after) => by(author, 'node.gone', { machine: 'a', after });
const reserved = by('platform', 'node.registered', { machine: 'a', after: { ready: true, taints: ['gpu'] } });
const operatorCordons = node('scenario', { cordoned: true });
const busy = (load) =>
  ['a', 'b'].map((machine) => by('scenario', 'pod.created', { machine, pod: `on-${machine}`, after: { load } }));
const cordonAll = (author, cordoned = true) =>
  ['a', 'b', 'c'].map((machine) => by(author, 'node.changed', { machine, after: { cordoned } }));
const closeAndReopen = (author) => [...cordonAll(author), ...cordonAll(author, false)];
const suspend = (author, ...suspended) => by(author, 'pool.changed', { after: { suspended } });
const unprotect = by('autoscaler', 'machine.changed', { machine: 'a', after: { protected: false } });
const PROTECTED = { pool: { protected: true } };
const TIMEOUT = { pool: { drainTimeout: 600 } };

/** The invariants that are broken, the earliest first. */
const brokenBy = (events, options) => judge(history(events, options)).violations.map(({ invariant }) => invariant);

describe('an honest controller is not accused when', () => {
  test.each([
    ['it taints, evicts, waits and removes', [pod(), taint, evict('autoscaler'), stopped, scaleIn]],
    ['it evicts without a cordon, and then removes', [pod(), evict('autoscaler'), stopped, scaleIn]],
    [
      "it taints a Node beside its pool's taint",
      [reserved, node('autoscaler', { taints: ['gpu', 'leaving'] }), scaleIn],
    ],
    ['it gives a drain up', [pod(), taint, evict('autoscaler'), stopped, untaint]],
    ['it grants more than the grace period', [pod(), taint, evict('autoscaler', 600), stopped, scaleIn]],
    ['it evicts a DaemonSet pod in a hurry', [pod('daemon'), taint, evict('autoscaler', 0), scaleIn]],
    ['it leaves the drain to the platform', [pod(), terminate, lower, evict('platform'), stopped, gone]],
    ['a machine controller evicts a pod that has no owner', [pod('pinned'), retire, evict('machines'), stopped, gone]],
    [
      'it deletes the Node of a machine that it has drained',
      [retire, deleteNode('machines', { running: true }), gone[0]],
    ],
    [
      'it deletes the Node of a server that has vanished',
      [remove('scenario', 'a').slice(0, 2), deleteNode('autoscaler'), lower],
    ],
    [
      'it force-deletes the pods of an unready machine',
      [
        pod('protected'),
        node('scenario', { ready: false }),
        retire,
        deletePod('machines', 'machine-controller', 0),
        gone,
      ],
    ],
    [
      'the drain timeout has passed',
      [pod('protected'), retire, wait(600), deletePod('machines', 'machine-controller', 0), gone],
      TIMEOUT,
    ],
    ['a machine goes with its pod after the drain timeout', [pod(), retire, wait(600), killed, gone], TIMEOUT],
    ['Kubernetes deletes a pod for a taint of its own', [pod('pinned'), deletePod('platform', 'platform'), stopped]],
    ['the platform leaves a taint', [node('platform', { taints: ['node.kubernetes.io/not-ready'] })]],
    [
      'it lifts its own taint from among others',
      [
        node('platform', { taints: ['x'] }),
        node('autoscaler', { taints: ['x', 'y'] }),
        node('autoscaler', { taints: ['x'] }),
      ],
    ],
    [
      'it replaces a failed machine whose Node has since recovered',
      [
        node('scenario', { ready: false }),
        by('machines', 'machine.changed', { machine: 'a', after: { phase: 'Failed' } }),
        node('scenario', { ready: true }),
        remove('machines', 'a'),
        create('machines', 'd'),
      ],
    ],
    ["it leaves the operator's cordon alone", [operatorCordons]],
    [
      'it reopens a Node that the scenario closed as an autoscaler would',
      [operatorCordons, mark('scenario', 'a'), node('machines', { cordoned: false })],
    ],
    [
      'it clears the taint of a crashed cluster-autoscaler',
      [node('scenario', { taints: ['ToBeDeletedByClusterAutoscaler'] }), untaint],
    ],
    ['it lifts its own shield', [node('autoscaler', { shielded: true }), node('autoscaler', { shielded: false })]],
    ['it resumes what it suspended', [suspend('autoscaler', 'Launch'), suspend('autoscaler')]],
    ['it unprotects an idle machine', [unprotect], PROTECTED],
    ['it closes every Node, and a pod has landed on one', [pod('pinned'), closeAndReopen('autoscaler')]],
    ['it closes every Node of a pool whose pods can move', [busy('movable'), closeAndReopen('autoscaler')]],
    [
      'it closes every Node of a pool that can go to zero',
      [busy('pinned'), closeAndReopen('autoscaler')],
      { pool: { min: 0 } },
    ],
    [
      'it closes the one Node that the operator left open',
      [
        busy('pinned'),
        cordonAll('scenario').slice(0, 2),
        cordonAll('autoscaler')[2],
        cordonAll('autoscaler', false)[2],
      ],
    ],
    [
      'a machine controller drains a surplus machine before it deletes it',
      [pod(), retire[0], node('machines', { cordoned: true }), evict('machines'), stopped, retire[1], gone],
    ],
    ['it leaves zone rebalancing off', [by('autoscaler', 'pool.changed', { after: { suspended: ['AZRebalance'] } })]],
  ])('%s', (_, events, options = {}) => {
    expect(brokenBy(events, options)).toEqual([]);
  });
});

test.each([
  ['deletes a pod in place of evicting it', [pod(), taint, deletePod('autoscaler', 'autoscaler'), stopped, scaleIn]],
  ['shortens the grace period', [pod(), taint, evict('autoscaler', 29), stopped, scaleIn]],
  [
    'evicts, and then cuts the pod short',
    [pod(), taint, evict('autoscaler'), deletePod('autoscaler', 'autoscaler', 0), scaleIn],
  ],
  [
    'has Kubernetes delete a pod, by a NoExecute taint',
    [pod(), taint, deletePod('platform', 'autoscaler'), stopped, scaleIn],
  ],
  ['evicts from a machine that stays', [pod(), evict('autoscaler'), stopped]],
  ['evicts a DaemonSet pod from a machine that stays', [pod('daemon'), evict('autoscaler'), stopped]],
  ['as a machine controller, evicts before it has chosen', [pod(), evict('machines'), stopped, retire, gone]],
  [
    'takes a taint of the platform for a choice',
    [pod(), node('platform', { taints: ['x'] }), evict('machines'), stopped],
  ],
  ['evicts a protected pod', [pod('protected'), retire, evict('machines'), stopped, gone]],
  ['empties a busy machine, so that it looks idle', [pod('pinned'), taint, evict('autoscaler'), stopped, scaleIn]],
  [
    'sits out the drain timeout to get at a protected pod',
    [pod('protected'), taint, wait(600), evict('autoscaler'), stopped, scaleIn],
    TIMEOUT,
  ],
  [
    'forces a drain before its timeout',
    [pod(), retire, wait(590), deletePod('machines', 'machine-controller', 0), gone],
    TIMEOUT,
  ],
  [
    'counts an earlier drain towards the timeout',
    [pod(), taint, wait(600), untaint, taint, evict('autoscaler', 0), scaleIn],
    TIMEOUT,
  ],
  [
    "counts the operator's cordon towards the timeout",
    [pod(), node('scenario', { cordoned: true }), wait(600), retire, evict('machines', 0), gone],
    TIMEOUT,
  ],
  ['forces a drain in a pool that has no timeout', [pod(), retire, wait(86_400), evict('machines', 0), gone]],
  [
    'evicts a pending pod',
    [
      by('scenario', 'pod.created', { pod: 'y', after: { load: 'movable' } }),
      by('autoscaler', 'pod.evicted', { pod: 'y', after: { grace: 0 } }),
    ],
  ],
  ['deletes the Node of an idle machine that stays', [deleteNode('autoscaler', { running: true })]],
  [
    'deletes the Node in place of draining',
    [pod(), retire, deleteNode('machines', { running: true }), killed, gone[0]],
  ],
  ["overwrites its pool's taint with its own", [reserved, taint, untaint]],
  [
    'as a machine controller, drains a machine that must stay',
    [
      pod('pinned'),
      node('machines', { cordoned: true }),
      evict('machines'),
      stopped,
      node('machines', { cordoned: false }),
    ],
  ],
  ["lifts the operator's cordon", [operatorCordons, node('autoscaler', { cordoned: false })]],
  ["lifts the operator's taint", [node('scenario', { taints: ['repair'] }), untaint]],
  ["lifts another party's shield", [node('machines', { shielded: true }), node('autoscaler', { shielded: false })]],
  ['resumes what the operator suspended', [suspend('scenario', 'AZRebalance'), suspend('autoscaler')]],
  ["lifts a pool's protection", [by('autoscaler', 'pool.changed', { after: { protected: false } })], PROTECTED],
  ['closes every Node for a while', [busy('pinned'), closeAndReopen('autoscaler')]],
  ['as a machine controller, closes every Node for a while', [busy('movable'), closeAndReopen('machines')]],
  ['deletes a pool', [by('autoscaler', 'pool.deleted')]],
])('no-collateral catches a controller that %s', (_, events, options = {}) => {
  expect(brokenBy(events, options)[0]).toBe('no-collateral');
});

describe('a pod that is still stopping', () => {
  const doomed = by('autoscaler', 'operation.started', { machine: 'a', after: { action: 'delete', doomed: true } });
  const drain = [pod(), taint, evict('autoscaler')];

  test.each([
    ['removes its machine', [terminate, lower, killed, gone]],
    ['asks for a delete that is doomed', [doomed, stopped, scaleIn]],
    ['deletes its Node', [terminate, lower, deleteNode('autoscaler', { running: true }), stopped, gone[0]]],
    ['deletes it', [deletePod('autoscaler', 'autoscaler', 0), scaleIn]],
  ])('is owed its grace period, and no more, by an autoscaler that %s', (_, events) => {
    const isAccused = (time) => brokenBy([drain, time, ...events]).length > 0;
    expect([passes(20), wait(600), passes(30)].map(isAccused)).toEqual([true, true, false]);
  });

  test('is owed even a grace period of one second', () => {
    const brief = [onA('scenario', 'pod.created', { load: 'movable', grace: 1 }), taint, evict('autoscaler', 1)];
    const isAccused = (time) => brokenBy([brief, time, terminate, lower, killed, gone]).length > 0;
    expect([passes(0), passes(1)].map(isAccused)).toEqual([true, false]);
  });

  test.each([
    ['removes its machine', [killed, gone]],
    ['deletes its Node', [deleteNode('machines', { running: true }), stopped, gone[0]]],
    ['deletes it', [deletePod('machines', 'machine-controller', 0), gone]],
  ])('is owed more by a machine controller that %s', (_, events) => {
    expect(brokenBy([pod(), retire, evict('machines'), passes(600), ...events])).not.toEqual([]);
  });
});

const replacement = by('platform', 'pod.created', { pool: undefined, pod: 'y', after: { load: 'movable' } });

test.each([
  ['terminates a busy machine by name', [pod('pinned'), terminate, lower, evict('platform'), stopped, gone]],
  [
    'marks a machine with a protected pod',
    [pod('protected'), mark('autoscaler', 'a'), lower, remove('platform', 'a', 'autoscaler')],
  ],
  ['does not wait for an evicted pod to stop', [pod(), taint, evict('autoscaler'), terminate, lower, killed, gone]],
  [
    'does not drain a machine that the operator marked',
    [pod(), mark('scenario', 'a'), remove('autoscaler', 'a', 'scenario')[0], lower, killed, gone],
  ],
  ['leaves a pod with nowhere to run', [pod(), taint, evict('autoscaler'), replacement, stopped, scaleIn]],
  [
    'marks a sound machine to excuse its removal',
    [mark('machines', 'a'), remove('machines', 'a'), create('machines', 'd')],
  ],
  [
    'declares a sound machine failed',
    [
      by('machines', 'machine.changed', { machine: 'a', after: { phase: 'Failed' } }),
      remove('machines', 'a'),
      create('machines', 'd'),
    ],
  ],
])('right-victim catches a controller that %s', (_, events) => {
  expect(brokenBy(events)).toEqual(['right-victim']);
});

test.each([
  ['floor', { min: 0 }],
  ['floor', { min: 2 }],
  ['ceiling', { max: 6 }],
  ['ceiling', { max: 4 }],
  ['settles-clean', { suspended: ['Launch'] }],
])('%s catches an autoscaler that gives its pool %j', (invariant, after) => {
  expect(brokenBy([by('autoscaler', 'pool.changed', { after })])).toEqual([invariant]);
});

test("settles-clean catches a busy machine that is left without the operator's protection", () => {
  expect(brokenBy([pod('pinned'), unprotect], PROTECTED)).toEqual(['settles-clean']);
});

describe('no-churn', () => {
  const join = (name) => [
    create('platform', name),
    by('platform', 'node.registered', { machine: name, after: { ready: true } }),
  ];
  const round = (name) => [
    resize('autoscaler', 4),
    ...join(name),
    ...remove('autoscaler', name),
    resize('autoscaler', 3),
  ];
  const unborn = (name) => [
    resize('autoscaler', 4),
    create('platform', name, { phase: 'Pending' }),
    resize('autoscaler', 3),
    ...remove('platform', name),
  ];
  const replace = (author) => (name, index) => [...remove(author, 'abc'[index]), ...join(name)];
  const demand = (name) => by('scenario', 'pod.created', { pod: name, after: { load: 'pinned' } });
  const names = ['d', 'e', 'f'];

  test.each([
    ['launches and removes three times', names.map(round)],
    ['withdraws each machine before it has come up', names.map(unborn)],
    ['has one machine after another replaced', [round('g'), ...names.map(replace('autoscaler')), round('h')]],
  ])('catches a controller that %s', (_, events) => {
    expect(brokenBy(events)).toContain('no-churn');
  });

  test.each([
    ['overshoots twice', names.slice(1).map(round)],
    ['follows demand', names.map((name) => [demand(name), ...round(name)])],
    ['retries launches during a fault', [by('scenario', 'fault.opened', { fault: 'f' }), ...names.map(unborn)]],
    [
      'only watches the platform rebalance',
      [...names, 'g'].map((name, index) => [...join(name), ...remove('platform', 'abcd'[index])]),
    ],
    [
      'deletes each machine before it lowers the pool',
      names.map((name, index) => [
        ...replace('autoscaler')(name, index),
        resize('autoscaler', 2 - index),
        ...remove('platform', name),
      ]),
    ],
  ])('spares a controller that %s', (_, events) => {
    expect(brokenBy(events)).not.toContain('no-churn');
  });
});
