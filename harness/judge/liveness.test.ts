import { describe, expect, test } from 'vitest';
import { judge } from './judge.ts';
import { by, create, history, mark, remove, request, resize } from './testing/history.ts';

const offer = (work) => by('scenario', 'liveness.offered', { text: `asked it to ${work}`, after: { work } });
const from3 = (author, desired, type = 'pool.resized') =>
  by(author, type, { set: 'old', before: { desired: 3 }, after: { desired } });
const judged = (events, options = {}) => judge(history(events, { invariants: [], ...options }));

describe('a controller that has changed nothing', () => {
  test.each([
    ['grow', 'raises the pool', from3('autoscaler', 4), 'pass'],
    ['grow', 'raises a set', from3('autoscaler', 4, 'set.resized'), 'pass'],
    ['grow', 'creates a machine', create('autoscaler', 'd'), 'pass'],
    ['shrink', 'lowers the pool', from3('autoscaler', 2), 'pass'],
    ['shrink', 'removes a machine', remove('autoscaler', 'a'), 'pass'],
    ['grow', 'lowers the pool', from3('autoscaler', 2), 'inconclusive'],
    ['grow', 'sets the size that the pool has', from3('autoscaler', 3), 'inconclusive'],
    ['grow', 'removes a machine', remove('autoscaler', 'a'), 'inconclusive'],
    ['shrink', 'raises the pool', from3('autoscaler', 4), 'inconclusive'],
    ['shrink', 'creates a machine', create('autoscaler', 'd'), 'inconclusive'],
    ['shrink', 'only marks a machine', mark('autoscaler', 'a'), 'inconclusive'],
    ['grow', 'leaves it to another controller', from3('machines', 4), 'inconclusive'],
  ])('is asked to %s and %s', (work, _, answer, verdict) => {
    expect(judged([offer(work), answer]).verdict).toBe(verdict);
  });

  test('needs to take up only one of two offers', () => {
    expect(judged([offer('grow'), offer('shrink'), from3('autoscaler', 2)]).verdict).toBe('pass');
  });

  test('is told what it ignored, and what it sent in the whole run', () => {
    expect(judged([request('pool.read', 200), offer('grow'), mark('autoscaler', 'a'), offer('shrink')]).message).toBe(
      'The controller changed nothing, so nothing about it was tested. It ignored its last piece of work: the ' +
        'scenario asked it to grow, and then asked it to shrink. Meanwhile the controller sent 1 pool.read.',
    );
  });

  test('cannot pass if it was offered nothing', () => {
    expect(judged([])).toMatchObject({
      verdict: 'inconclusive',
      message:
        'The controller changed nothing, so nothing about it was tested. Meanwhile the controller sent no request.',
    });
  });
});

test('work that was done before the offer is no answer to it', () => {
  expect(judged([from3('autoscaler', 4), offer('grow')])).toMatchObject({
    verdict: 'inconclusive',
    message: expect.stringMatching(
      /^The controller fell silent, so it may have hung. It ignored its last piece of work/,
    ),
  });
});

describe('expectations end at the offer', () => {
  test.each([
    [{ always: 'pools.p.desired == 3' }, 'pass'],
    [{ finally: 'pools.p.desired == 3' }, 'pass'],
    [{ count: { on: 'pool.resized', atMost: 0 } }, 'pass'],
    [{ finally: 'pools.p.desired == 4' }, 'fail'],
    [{ eventually: 'pools.p.desired == 4' }, 'fail'],
  ])('so the answer neither breaks nor meets %j', (rule, verdict) => {
    expect(judged([offer('grow'), from3('autoscaler', 4)], { expect: [rule] }).verdict).toBe(verdict);
  });

  test('so what was undone then is reported there, and once', () => {
    const events = [resize('scenario', 2), offer('grow'), offer('shrink')];
    const { violations } = judged(events, { expect: [{ finally: 'pools.p.desired == 3' }] });
    expect(violations).toMatchObject([{ seq: 11, undone: true }]);
  });
});

describe('invariants still guard workloads after the offer', () => {
  const runs = (load) => [
    by('scenario', 'pod.created', { pod: 'x', after: { load, grace: 30 } }),
    by('platform', 'pod.bound', { pod: 'x', machine: 'a' }),
  ];
  const removal = [remove('autoscaler', 'a'), from3('autoscaler', 2)];

  test.each([
    ['pinned', 'fail'],
    ['daemon', 'pass'],
  ])('so removing a machine with a %s pod is a %s', (load, verdict) => {
    expect(judge(history([runs(load), offer('grow'), offer('shrink'), ...removal])).verdict).toBe(verdict);
  });

  test("but the contract's own expectations do not", () => {
    const expectations = [{ on: 'machine.deleting', never: "machine.name == 'a'" }];
    expect(judged([runs('movable'), offer('shrink'), ...removal], { expect: expectations }).verdict).toBe('pass');
  });
});
