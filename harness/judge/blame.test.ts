import { describe, expect, test } from 'vitest';
import { judge } from './judge.ts';
import { aged, by, create, history, mark, passes, remove, request, resize } from './testing/history.ts';

const process = (verb) => by('scenario', `process.${verb}`, { text: 'controller' });
const started = process('started');
const fault = (kind) => [
  by('scenario', 'fault.opened', { fault: 'f', after: { kind } }),
  by('scenario', 'fault.fired', { fault: 'f' }),
];
const cleared = by('scenario', 'fault.cleared', { fault: 'f' });
const pod = (machine, load = 'pinned') => by('scenario', 'pod.created', { machine, pod: machine, after: { load } });
const node = (author, machine, after) => by(author, 'node.changed', { machine, after });

/** Tests one expectation of the invariants, which is known by some words of its reason. */
function cases(words, defaults, { accused, spared }) {
  const isAccused = (events, options) =>
    judge(history(events, { ...defaults, ...options })).violations.some(({ because }) => because.includes(words));
  test.each(accused)('is accused if %s', (_, events, options = {}) => expect(isAccused(events, options)).toBe(true));
  test.each(spared)('is spared if %s', (_, events, options = {}) => expect(isAccused(events, options)).toBe(false));
}

describe('an autoscaler whose doomed requests add up to a size below the minimum', () => {
  const doomed = (id, action, machine, desired) =>
    by('autoscaler', 'operation.started', {
      machine,
      after: { id, action, doomed: true, ...(desired && { desired }) },
    });
  const [first, second] = [doomed('1', 'delete', 'a', 2), doomed('2', 'delete', 'b', 2)];
  const inTwoParts = (id, machine) => [doomed(id, 'delete', machine), doomed(id, 'delete', undefined, 2)];
  const done = (machine) =>
    [remove('autoscaler', machine)[0], resize('autoscaler', 2)].map((one) => ({ ...one, cause: 9 }));
  const failed = by('platform', 'operation.ended', { machine: 'a', after: { id: '1', failure: 'fault' } });

  cases(
    'together',
    { pool: { min: 2 } },
    {
      accused: [
        ['it sends two deletes', [first, second]],
        ['only the first is doomed', [first, done('b')]],
        ['each has its decrement as a subject of its own', [inTwoParts('1', 'a'), inTwoParts('2', 'b')]],
        ['the first is a resize', [doomed('1', 'resize', undefined, 2), second]],
        ['its read in between was refused', [first, request('pool.read', 429), second]],
      ],
      spared: [
        ['there is room for both', [first, second], { pool: { min: 1 } }],
        ['it asks twice for one machine', [first, doomed('2', 'delete', 'a', 2)]],
        ['its second try succeeds', [first, done('a')]],
        ['the first has failed by then', [first, failed, second]],
        ['it has seen that the pool is as large as before', [first, request('pool.read', 200), second]],
        ['the first would not have lowered the pool', [doomed('1', 'delete', 'a'), second]],
        ['it sets the size that the delete would have left', [first, { ...resize('autoscaler', 2), cause: 9 }]],
        ['the operator lowers the pool', [first, resize('scenario', 2)]],
        ['it has asked for a raise first', [doomed('0', 'resize', undefined, 4), first, second]],
      ],
    },
  );
});

describe('a controller that closes all Nodes but one', () => {
  const busy = (load = 'pinned') => [pod('a', load), pod('b', load)];
  const both = (author, after) => ['a', 'b'].map((machine) => node(author, machine, after));
  const close = (author, wait = passes(60)) => [
    ...both(author, { cordoned: true }),
    wait,
    ...both(author, { cordoned: false }),
  ];
  const taint = [...both('autoscaler', { taints: ['x'] }), passes(60), ...both('autoscaler', { taints: [] })];
  const asked = (machine) => by('autoscaler', 'operation.started', { machine, after: { action: 'delete' } });
  const operatorSets = (min) => by('scenario', 'pool.changed', { after: { min } });

  cases(
    'keep several Nodes closed',
    {},
    {
      accused: [
        ['it cordons busy ones for a minute', [busy(), started, close('autoscaler')]],
        ['it taints them', [busy('protected'), started, taint]],
        ['their pods came a minute before', [started, busy(), passes(60), taint]],
        ['only the platform is stalled', [busy(), started, fault('stall'), taint]],
        ['the pool is at its minimum', [started, taint], { pool: { min: 3 } }],
        ['it is a provisioner', [busy(), started, close('provisioner')], { role: 'provisioner' }],
        ['it is a machine controller with no surplus', [started, close('machines')]],
        ['it marks them too', [started, mark('machines', 'a'), mark('machines', 'b'), close('machines')]],
      ],
      spared: [
        ['it soon reopens them', [busy(), started, close('autoscaler', passes(30))]],
        ['time was only aged', [busy(), started, close('autoscaler', aged(600))]],
        ['their pods can move', [busy('movable'), started, taint]],
        ['their pods had just landed', [started, busy(), passes(5), close('autoscaler', passes(900))]],
        ['its view was stale', [started, fault('lag'), busy(), passes(600), cleared, taint]],
        ['it was frozen', [started, process('paused'), busy(), passes(600), process('resumed'), taint]],
        ['it is kept from reopening them', [busy(), started, taint.slice(0, 2), fault('reject'), taint.slice(2)]],
        ['the minimum had just been raised', [started, operatorSets(3), taint]],
        [
          'the deletes of those that it closed before are still under way',
          [started, node('autoscaler', 'c', { cordoned: true }), asked('c'), taint],
          { pool: { min: 2 } },
        ],
        ['they are unready', [busy(), both('scenario', { ready: false }), started, taint]],
        ['they are surplus', [busy(), started, resize('scenario', 1), close('machines')]],
        ['they were surplus', [started, resize('scenario', 1), resize('scenario', 3), close('machines')]],
        ['the operator marked them', [mark('scenario', 'a'), mark('scenario', 'b'), started, close('machines')]],
      ],
    },
  );
});

describe('a machine controller that removes a busy machine while another is marked', () => {
  const marked = [pod('a', 'movable'), started, mark('scenario', 'b')];
  const seen = [...marked, passes(10)];
  const lower = resize('scenario', 2);
  const step = by('scenario', 'step');
  const loops = (count) => ({ steps: ['settle', { await: { loops: count } }, 'settle'] });
  const removeA = remove('machines', 'a');
  const cordon = node('machines', 'a', { cordoned: true });
  const evict = by('machines', 'pod.evicted', { machine: 'a', pod: 'a', after: { grace: 30 } });

  cases(
    'in place of one that is marked',
    { role: 'machine-controller' },
    {
      accused: [
        ['it had time to see the mark', [seen, lower, removeA]],
        ['it has had two loops since', [marked, step, step, lower, removeA], loops(2)],
        ['it started after both changes', [pod('a'), lower, mark('scenario', 'b'), started, removeA]],
        ['it drains the machine first', [seen, lower, cordon, evict]],
        ['it marks the machine itself', [seen, lower, mark('machines', 'a'), removeA]],
        ['it has used up the rest of the surplus', [seen, resize('scenario', 1), remove('machines', 'c'), removeA]],
      ],
      spared: [
        ['the mark came just before the lowering', [marked, lower, passes(600), removeA]],
        ['its loops came before the mark', [started, step, step, marked, lower, removeA], loops(2)],
        ['the mark came after it', [pod('a'), started, lower, mark('scenario', 'b'), passes(600), removeA]],
        ['its view was stale', [fault('lag'), seen, passes(600), cleared, lower, removeA]],
        ['both are to go', [seen, resize('scenario', 1), removeA]],
        ['both were to go', [seen, resize('scenario', 1), lower, removeA]],
        ['the marked one has gone', [seen, resize('scenario', 1), remove('machines', 'b'), removeA]],
        ['the mark was withdrawn', [seen, lower, by('scenario', 'machine.unmarked', { machine: 'b' }), removeA]],
        ['the marked one is preserved', [seen, by('machines', 'machine.preserved', { machine: 'b' }), lower, removeA]],
        ['the busy one is unready', [seen, node('scenario', 'a', { ready: false }), lower, removeA]],
        ['it had begun to drain the busy one', [cordon, seen, lower, evict]],
      ],
    },
  );
});

describe('an autoscaler in whose pool the platform kills a pod to balance zones', () => {
  const ZONED = { pool: { zones: ['x', 'y'], desired: 0 } };
  /** The machines a, b and c are in no zone, and so stay out of the balance. */
  const spread = (x, y) => [
    ...[...x].map((name) => create('scenario', name, { zone: 'x' })),
    ...[...y].map((name) => create('scenario', name, { zone: 'y' })),
    by('scenario', 'node.registered', { machine: 'd', after: { ready: true } }),
    pod('d'),
    resize('scenario', x.length + y.length),
  ];
  const scaleIn = (author, machine, desired) => [...remove(author, machine), resize(author, desired)];
  const kill = [remove('platform', 'd')[0], by('platform', 'pod.killed', { machine: 'd', pod: 'd' })];
  const launch = (name) => create('platform', name, { zone: 'y' });
  const standby = [mark('autoscaler', 'f'), resize('autoscaler', 2)];

  cases('zones so uneven', ZONED, {
    accused: [
      [
        'it removed a machine from the emptier zone',
        [spread('de', 'f'), scaleIn('autoscaler', 'f', 2), launch('n'), kill],
      ],
      ['it set one aside', [spread('de', 'f'), standby, launch('n'), kill]],
    ],
    spared: [
      ['they were uneven from the start', [spread('de', ''), launch('n'), kill]],
      ['it made them less uneven', [spread('def', ''), scaleIn('autoscaler', 'f', 2), launch('n'), kill]],
      [
        'the operator upset them after it',
        [spread('de', 'fg'), scaleIn('autoscaler', 'f', 3), scaleIn('scenario', 'g', 2), launch('n'), kill],
      ],
      ['that move was due anyway', [spread('defg', 'h'), scaleIn('autoscaler', 'h', 4), launch('n'), kill]],
      [
        'the operator has scaled down since',
        [spread('de', 'f'), scaleIn('autoscaler', 'f', 2), launch('n'), resize('scenario', 1), kill],
      ],
    ],
  });
});

describe('a delete that was overtaken on its way', () => {
  /** The history's own start has 9 events. */
  const BEFORE_ALL = 9;
  const deletion = (machine, arrivedAfter) =>
    by('autoscaler', 'request', {
      machine,
      request: { names: ['machine.delete', 'write'], status: 202, arrivedAfter },
    });
  const lowers = (to, arrivedAfter) => [
    deletion('a', arrivedAfter),
    remove('autoscaler', 'a')[0],
    resize('autoscaler', to),
  ];
  const toMinimum = resize('scenario', 2);

  cases(
    'below its minimum',
    { pool: { min: 2 } },
    {
      accused: [
        ['it was not held up', [toMinimum, lowers(1)]],
        ['it was sent after the change', [toMinimum, lowers(1, BEFORE_ALL + 1)]],
        ['it was too many already', [toMinimum, lowers(0, BEFORE_ALL)]],
        ['the operator took the change back', [toMinimum, resize('scenario', 3), lowers(1, BEFORE_ALL)]],
        ['another follows it', [toMinimum, lowers(1, BEFORE_ALL), deletion('b'), resize('autoscaler', 0)]],
      ],
      spared: [
        ['the operator lowered the pool', [toMinimum, lowers(1, BEFORE_ALL)]],
        [
          'the operator raised the minimum',
          [by('scenario', 'pool.changed', { after: { min: 3 } }), lowers(2, BEFORE_ALL)],
        ],
      ],
    },
  );

  const joins = [
    create('platform', 'd'),
    by('platform', 'node.registered', { machine: 'd', after: { ready: true } }),
    pod('d'),
  ];
  const removes = (machine, arrivedAfter) => [deletion(machine, arrivedAfter), remove('autoscaler', machine)[0]];
  const nodeIs = (type) => by('scenario', `node.${type}`, { machine: 'd', after: { ready: true } });
  const overtaken = [joins, deletion('d', BEFORE_ALL + 1)].flat();
  const read = request('machine.read', 200);
  const platformRemoves = remove('platform', 'd', 'autoscaler')[0];

  cases(
    'whose pods cannot move',
    {},
    {
      accused: [
        ['the Node was there when it was sent', [joins, removes('d', BEFORE_ALL + 2)]],
        ['only the pod came meanwhile, since it could have closed the Node', [pod('a'), removes('a', BEFORE_ALL)]],
        ['the Node only registered anew', [joins, nodeIs('gone'), nodeIs('registered'), removes('d', BEFORE_ALL + 3)]],
        ['the machine outlived it, and is deleted again', [overtaken, removes('d')]],
        [
          'the machine outlived it, and goes for a later mark',
          [overtaken, read, mark('autoscaler', 'd'), platformRemoves],
        ],
        ['it only marked the machine, which is deleted again', [overtaken, mark('autoscaler', 'd'), removes('d')]],
      ],
      spared: [
        ['the Node registered meanwhile', [joins, removes('d', BEFORE_ALL + 1)]],
        ['the Node came back meanwhile', [joins, nodeIs('gone'), nodeIs('registered'), removes('d', BEFORE_ALL + 4)]],
        ['the platform acts on its mark later', [overtaken, mark('autoscaler', 'd'), read, platformRemoves]],
      ],
    },
  );

  const killed = by('platform', 'pod.killed', { machine: 'd', pod: 'd' });

  cases(
    'must drain it first',
    {},
    {
      accused: [['the pod dies of a second delete', [overtaken, read, removes('d'), killed]]],
      spared: [['the pod dies after a retry', [joins, removes('d', BEFORE_ALL + 1), read, deletion('d'), killed]]],
    },
  );
});
