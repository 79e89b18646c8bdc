// What Cluster API and Gardener do about a write. Each scenario has a pool of its own, with two machines, `a` and `b`,
// that run one pod each. After each act the pool must come to look as `expect` says, and stay so. See watch-pool.ts for
// the fields.

const annotations = (values) => ({ metadata: { annotations: values } });
const HOOK = 'delete.hook.machine.cluster.x-k8s.io/test';
const PAUSED = 'cluster.x-k8s.io/paused';
const TRIGGER = 'node.machine.sapcloud.io/trigger-deletion-by-mcm';
const PRIORITY = 'machinepriority.machine.sapcloud.io';

const deleteA = (pool) => pool.delete('machine', 'a');
const annotateA = (values) => (pool) => pool.patch('machine', annotations(values), 'a');
const resize = (replicas) => (pool) => pool.patch('deployment', { spec: { replicas } });
const replaced = { a: 'gone', b: 'up', added: 1, replicas: 2, ready: 2 };

const common = {
  'the counts follow the machines, not the desired size': [
    { acts: [(pool) => pool.stall('register'), resize(3)], expect: { added: 1, replicas: 3, ready: 2 } },
    { acts: [(pool) => pool.release()], expect: { replicas: 3, ready: 3 } },
  ],
  'a machine that has no Node goes first': [
    { acts: [(pool) => pool.stall('register'), resize(3)], expect: { added: 1 } },
    { acts: [resize(2)], expect: { a: 'up', b: 'up', added: 0, replicas: 2 } },
  ],
  'a machine that is not ready goes before one that is': [
    { acts: [(pool) => pool.setReady('b', false)], expect: { replicas: 2, ready: 1 } },
    { acts: [resize(1)], expect: { a: 'up', b: 'gone', replicas: 1, ready: 1 } },
  ],
  'a shortage leaves a Machine without a server': [
    { acts: [(pool) => pool.limit(), resize(3)], expect: { added: 1, replicas: 3, ready: 2 } },
    { acts: [(pool) => pool.release()], expect: { added: 1, ready: 3 } },
  ],
  'the drain waits for a budget, and asks again': [
    { acts: [(pool) => pool.addBudget(), deleteA], expect: { a: 'cordoned', pod: 'running' } },
    { acts: [(pool) => pool.removeBudget()], expect: { ...replaced, pod: 'evicted' } },
  ],
  'the drain ends at its timeout': [
    { acts: [(pool) => pool.addBudget(), deleteA], drainTimeout: '10s', expect: { ...replaced, pod: 'killed' } },
  ],
  'a Machine that loses its finalizers takes its server with it, undrained': [
    { acts: [(pool) => pool.addBudget(), deleteA], expect: { a: 'cordoned' } },
    {
      acts: [(pool) => pool.patch('machine', { metadata: { finalizers: null } }, 'a')],
      expect: { ...replaced, pod: 'killed' },
    },
  ],
  'a deleted deployment takes its machines with it': [
    {
      acts: [(pool) => pool.stall('terminate'), (pool) => pool.delete('deployment')],
      expect: { sets: 1, pod: 'evicted' },
    },
    { acts: [(pool) => pool.release()], expect: { a: 'gone', b: 'gone', added: 0, sets: 0, replicas: undefined } },
  ],
  'a deleted set loses its machines, and is made again': [
    {
      acts: [(pool) => pool.delete('set')],
      expect: { a: 'gone', b: 'gone', added: 2, sets: 1, ready: 2, pod: 'evicted' },
    },
  ],
};

export const SCENARIOS = {
  'cluster-api': {
    ...common,
    'a deleted Machine is replaced only when it has gone': [
      { acts: [(pool) => pool.stall('terminate'), deleteA], expect: { a: 'cordoned', added: 0, replicas: 2 } },
      { acts: [(pool) => pool.release()], expect: { ...replaced, pod: 'evicted' } },
    ],
    'a marked machine goes first, and counts until it has gone': [
      {
        acts: [(pool) => pool.patch('machine', annotations({ 'cluster.x-k8s.io/delete-machine': '' }), 'b')],
        expect: {},
      },
      { acts: [(pool) => pool.stall('terminate'), resize(1)], expect: { a: 'up', b: 'cordoned', replicas: 2 } },
      { acts: [(pool) => pool.release()], expect: { a: 'up', b: 'gone', replicas: 1 } },
    ],
    'hooks hold the drain, and then the server': [
      {
        acts: [annotateA({ [`pre-drain.${HOOK}`]: '', [`pre-terminate.${HOOK}`]: '' }), deleteA],
        expect: { a: 'deleting', pod: 'running' },
      },
      { acts: [annotateA({ [`pre-drain.${HOOK}`]: null })], expect: { a: 'cordoned', pod: 'evicted' } },
      { acts: [annotateA({ [`pre-terminate.${HOOK}`]: null })], expect: replaced },
    ],
    'exclude-node-draining skips the drain': [
      {
        acts: [annotateA({ 'machine.cluster.x-k8s.io/exclude-node-draining': '' }), deleteA],
        expect: { ...replaced, pod: 'killed' },
      },
    ],
    'a paused Machine is not taken apart': [
      { acts: [annotateA({ [PAUSED]: '' }), deleteA], expect: { a: 'deleting', pod: 'running' } },
      { acts: [annotateA({ [PAUSED]: null })], expect: replaced },
    ],
    'the annotation paused stops a resize, but spec.paused does not': [
      { acts: [(pool) => pool.patch('deployment', annotations({ [PAUSED]: '' })), resize(3)], expect: { added: 0 } },
      {
        acts: [(pool) => pool.patch('deployment', { ...annotations({ [PAUSED]: null }), spec: { paused: true } })],
        expect: { added: 1, ready: 3 },
      },
    ],
    'a set follows its own size until its deployment sets it back': [
      { acts: [(pool) => pool.patch('deployment', annotations({ [PAUSED]: '' }))], expect: {} },
      { acts: [(pool) => pool.patch('set', { spec: { replicas: 0 } })], expect: { a: 'gone', b: 'gone', added: 0 } },
      { acts: [(pool) => pool.patch('deployment', annotations({ [PAUSED]: null }))], expect: { added: 2, ready: 2 } },
    ],
    'a Machine whose Node is deleted stays, and is not ready': [
      { acts: [(pool) => pool.removeNode('a')], expect: { a: 'up', added: 0, replicas: 2, ready: 1 } },
    ],
  },
  gardener: {
    ...common,
    'a deleted Machine is replaced while it is still there': [
      {
        acts: [(pool) => pool.stall('terminate'), deleteA],
        expect: { a: 'cordoned', added: 1, replicas: 3, ready: 2 },
      },
      { acts: [(pool) => pool.release()], expect: replaced },
    ],
    'the lowest priority goes first': [
      { acts: [(pool) => pool.patch('machine', annotations({ [PRIORITY]: '2' }), 'b')], expect: {} },
      { acts: [resize(1)], expect: { a: 'up', b: 'gone', replicas: 1 } },
    ],
    'a machine that is listed as the pool is lowered is the one that goes': [
      {
        acts: [
          // The real manager can delete and replace the machine before it lowers the set. It then takes the replacement
          // back, provided that this is still booting, as it would be in production.
          (pool) => pool.stall('register'),
          (pool) =>
            pool.patch('deployment', { ...annotations({ [TRIGGER]: pool.nameOf('b') }), spec: { replicas: 1 } }),
        ],
        expect: { a: 'up', b: 'gone', added: 0, listed: undefined },
      },
    ],
    'a machine that is listed without a lowering is replaced': [
      {
        acts: [(pool) => pool.patch('deployment', annotations({ [TRIGGER]: pool.nameOf('a') }))],
        expect: { ...replaced, listed: undefined },
      },
    ],
    'a machine that is listed with a time to come waits for a lowering': [
      {
        acts: [
          (pool) => pool.patch('deployment', annotations({ [TRIGGER]: `${pool.nameOf('b')}~2999-01-01T00:00:00Z` })),
        ],
        expect: { a: 'up', b: 'up' },
      },
      { acts: [resize(1)], expect: { a: 'up', b: 'gone' } },
    ],
    'a paused deployment is still resized': [
      {
        acts: [(pool) => pool.patch('deployment', { spec: { paused: true, replicas: 3 } })],
        expect: { added: 1, ready: 3 },
      },
    ],
    'a Machine whose Node is deleted is replaced': [{ acts: [(pool) => pool.removeNode('a')], expect: replaced }],
  },
};
