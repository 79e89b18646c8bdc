import { describe, expect, test } from 'vitest';
import { judge } from './judge.ts';
import { by, create, history, mark, request, resize } from './testing/history.ts';

const fault = (type) => by('scenario', `fault.${type}`, { fault: 'f' });
/** Events 10 to 16 of the journal. Rules about the state are tried from event 8 to event 18, requests aside. */
const EVENTS = [
  request('pool.lower', 200),
  mark('autoscaler', 'a'),
  fault('opened'),
  resize('autoscaler', 2),
  fault('cleared'),
  resize('scenario', 4),
  mark('scenario', 'b'),
];
const judged = (rule, events = EVENTS) => judge(history(events, { invariants: [], expect: [rule] }));
const RESIZED = { on: 'pool.resized' };
const MARKED = { on: 'machine.marked' };
const GONE = { on: 'machine.gone' };

describe('a violation quotes its rule, and says what was found:', () => {
  test.each([
    ['always: pools.p.desired >= 3, but it was 2', { always: 'pools.p.desired  \n  >=\n3' }],
    [
      'never on pool.resized, pod.bound: pool.desired == 2, but it was 2',
      { on: ['pool.resized', 'pod.bound'], never: 'pool.desired == 2' },
    ],
    [
      'eventually on pool.resized: pool.desired == 4, but it never held',
      { ...RESIZED, eventually: 'pool.desired == 4' },
    ],
    ['count: at most 1 pool.resized, but there were 2', { count: { ...RESIZED, atMost: 1 } }],
    [
      'count: at least 1 machine.gone or pod.bound, but there were 0',
      { count: { on: ['machine.gone', 'pod.bound'], atLeast: 1 } },
    ],
    [
      'count: at least 2 and at most 3 machine.marked per machine, but there were 1 for a',
      { count: { ...MARKED, per: 'machine', atLeast: 2, atMost: 3 } },
    ],
    [
      'count: at most 0 pool.resized where pool.desired == 2 per event.by, but there were 1 for scenario',
      { count: { ...RESIZED, where: 'pool.desired == 2', per: 'event.by', atMost: 0 } },
    ],
    ['order: pool.resized, then machine.marked, but number 2 came before number 1', { order: [RESIZED, MARKED] }],
    ['order: machine.marked, then machine.gone, but number 2 never happened', { order: [MARKED, GONE] }],
  ])('%s', (detail, rule) => {
    expect(judged(rule).violations).toMatchObject([{ detail }]);
  });
});

test('an order may name the same event twice', () => {
  expect(judged({ order: [MARKED, RESIZED, MARKED] }).violations).toEqual([]);
});

describe('what was found is told by', () => {
  const found = (always, events = []) => judged({ always }, events).violations[0].detail.split(', but ')[1];

  test.each([
    ...['== 9', '!= 3', '< 3', '<= 2', '> 3', '>= 4'].map((test) => [`pools.p.desired ${test}`, 'it was 3']),
    ['machines.a.markedBy != ""', 'it was empty'],
    ['dyn(machines.a.node.taints) == null', 'it was empty'],
    ['dyn(machines.a) == null', 'it was a'],
  ])('the value that was compared with a constant: %s', (source, text) => {
    expect(found(source)).toBe(text);
  });

  test.each([
    ['pools.p.desired < pools.p.min', 'pools.p.desired was 3, pools.p.min was 1'],
    ['pools.p.desired > 3 || restless', 'pools.p.desired was 3, restless was false'],
    ['restless && true', 'restless was false'],
    ['pools.p.machines.size() < pendingPods', 'pools.p.machines.size() was 3, pendingPods was 0'],
    ['machines.a.name.startsWith("b")', 'machines.a.name was a'],
    ['pools.p.machines.exists(m, m.live && restless)', 'restless was false'],
    ['pools.p.machines.exists(m, m.marked)', 'it was false'],
    ['dyn(machines.a.node) == null', 'it was false'],
  ])('each plain value that was read: %s', (source, text) => {
    expect(found(source)).toBe(text);
  });

  test('the exceptions to an `all`, of which the first six are named', () => {
    const exceptions = (count) => {
      const added = [...'defghijk'].slice(0, count).map((name) => create('scenario', name));
      const rule = { finally: 'pools.p.machines.all(m, m.healthy)' };
      return judged(rule, added).violations[0].detail.split(', but ')[1];
    };
    expect(exceptions(6)).toBe('it was not so for d, e, f, g, h, i');
    expect(exceptions(8)).toBe('it was not so for d, e, f, g, h, i and 2 more');
  });
});

describe('how often an expectation was put to the test', () => {
  const times = (rule) => judged(rule).tested[0].times;

  test.each([
    [10, { always: 'pools.p.desired > 0' }],
    [1, { finally: 'pools.p.desired > 0' }],
    [5, { eventually: 'pools.p.desired == 2' }],
    [2, { ...RESIZED, always: 'pool.desired > 0' }],
    [0, { ...GONE, always: 'pool.desired > 0' }],
    [2, { count: { ...RESIZED, atMost: 5 } }],
    [2, { count: { ...RESIZED, atLeast: 1 } }],
    [0, { count: { ...GONE, atMost: 5 } }],
    [1, { count: { ...GONE, atMost: 0 } }],
    [1, { count: { ...GONE, atLeast: 1 } }],
    [0, { count: { ...GONE, where: 'machine.marked', atMost: 0 } }],
    [2, { order: [MARKED, RESIZED] }],
    [3, { order: [MARKED, RESIZED, MARKED] }],
  ])('is %i for %j', (count, rule) => {
    expect(times(rule)).toBe(count);
  });

  test.each([
    [2, { never: 'faults.f.open && pools.p.desired == 0' }],
    [2, { always: '!faults.f.open || pools.p.desired > 0' }],
    [2, { never: 'pools.p.desired == 0 && !restless && faults.f.open' }],
    [10, { always: 'faults.f.fired == 0 && pools.p.desired > 0' }],
    [10, { never: 'restless && pools.p.desired == 0' }],
    [10, { never: 'faults.f.fired > pendingPods && pools.p.desired == 0' }],
    [10, { never: 'size(pools) == 0 && pools.p.desired == 0' }],
    [2, { never: 'faults.f.open && faults.f.fired > 0' }],
    [1, { ...RESIZED, never: 'event.by == "scenario" && pool.desired == 0' }],
    [1, { ...MARKED, never: 'machine.name == "a" && event.by == "platform"' }],
    [0, { ...RESIZED, never: 'has(event.after.min) && pool.desired == 0' }],
    [0, { ...RESIZED, never: 'event.after.step == "x" && pool.desired == 0' }],
    [1, { ...RESIZED, never: 'pool.name == "p" && event.by == "scenario" && pool.desired == 0' }],
  ])('counts only the occasions that it picks, which are %i for %j', (count, rule) => {
    expect(times(rule)).toBe(count);
  });

  test.each([
    'event.orderedBy == "x"',
    'event.type == "x"',
    '"x" in event.names',
    'machine.pool == "x"',
    'pod.load == "x"',
    'pod.app == "x"',
    'faults.f.fired > 0',
  ])('is 0 if %s picks no event', (guard) => {
    expect(times({ ...RESIZED, never: `${guard} && pool.desired == 0` })).toBe(0);
  });
});
