import { describe, expect, test } from 'vitest';
import { judge } from './judge.ts';
import { by, history, resize } from './testing/history.ts';

const judged = (events, rule) => judge(history(events, { invariants: [], expect: [rule] }));

describe('before the run has started', () => {
  test('the making of the starting fleet breaks no rule', () => {
    const rule = { count: { on: 'machine.created', atMost: 0 } };
    expect(judged([resize('autoscaler', 4)], rule).verdict).toBe('pass');
  });

  test('a run that is stuck is inconclusive', () => {
    const { header, events } = history([], { ending: { outcome: 'stuck', text: 'It never came up.' } });
    expect(judge({ header, events: [events[0], { ...events.at(-1), seq: 2 }] })).toMatchObject({
      verdict: 'inconclusive',
      message: 'It never came up. Meanwhile the controller sent no request.',
    });
  });
});

describe('a request about several machines', () => {
  const request = {
    method: 'POST',
    path: '/',
    summary: 'Remove',
    names: ['machine.delete', 'write'],
    machines: ['a', 'b'],
  };
  // A controller that changed nothing would not pass.
  const events = [by('autoscaler', 'request', { machine: 'a', request }), resize('autoscaler', 4)];

  test.each([
    ['fail', { on: 'request', never: "machine.name == 'b'" }],
    ['pass', { on: 'request', eventually: "machine.name == 'b'" }],
    ['pass', { count: { on: 'request', atLeast: 1, atMost: 1 } }],
    ['fail', { count: { on: 'request', where: "machine.name == 'b'", per: 'machine', atMost: 0 } }],
    ['fail', { order: [{ on: 'request' }, { on: 'request' }] }],
  ])('is one request, about each of them: %s %j', (verdict, rule) => {
    expect(judged(events, rule).verdict).toBe(verdict);
  });
});

describe('after the last piece of work has been offered', () => {
  const offer = by('scenario', 'liveness.offered', { after: { work: 'shrink' } });
  const onA = (type, fields = {}) => by('autoscaler', type, { machine: 'a', pod: 'x', ...fields });
  const pod = (load, name = 'x') => onA('pod.created', { pod: name, after: { load } });
  const brokenBy = (events, rule) =>
    judge(history(events, { invariants: [{ name: 'guard', expect: [{ because: 'So.', ...rule }] }] })).violations;
  const ENDINGS = ['machine.deleting', 'node.gone', 'pod.evicted', 'pod.deleted', 'pod.killed'];

  test.each(ENDINGS)('an invariant still judges a %s that ends a workload, and no other', (on) => {
    const rule = { on, never: 'machine.name == "a"' };
    const [violation] = brokenBy([pod('daemon', 'y'), pod('pinned'), offer, onA(on)], rule);
    expect(violation).toMatchObject({ invariant: 'guard', seq: 13 });
    expect(violation.undone).toBeUndefined();
    expect(brokenBy([pod('daemon'), offer, onA(on)], rule)).toEqual([]);
    expect(brokenBy([offer, onA(on)], rule)).toEqual([]);
  });

  test('it judges that event at its own time, and is broken only once', () => {
    const events = [pod('pinned'), offer, onA('pod.evicted', { time: 60_000 }), onA('node.gone', { time: 60_000 })];
    const rule = { on: ['pod.evicted', 'node.gone'], always: 'now < 60.0' };
    expect(brokenBy([...events, onA('pod.killed', { time: 60_000 })], rule)).toMatchObject([{ seq: 12 }]);
  });

  test.each([
    ['an event that ends nothing', { on: 'pod.bound', never: 'pod.name == "x"' }],
    ['an event of another type', { on: 'pod.killed', never: 'pod.name == "x"' }],
    ['a count', { count: { on: 'pod.evicted', atMost: 0 } }],
  ])('it does not judge %s', (_, rule) => {
    expect(brokenBy([pod('pinned'), offer, onA('pod.bound'), onA('pod.evicted')], rule)).toEqual([]);
  });
});
