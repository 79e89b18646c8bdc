import { describe, expect, test } from 'vitest';
import { judge } from './judge.ts';
import { aged, by, create, history, mark, remove, resize } from './testing/history.ts';

const started = by('scenario', 'process.started');
const fault = (type) => by('scenario', `fault.${type}`, { fault: 'slow' });
const rollout = [
  by('scenario', 'set.created', { set: 'old', after: { revision: 1, desired: 3 } }),
  by('scenario', 'pool.changed', { after: { revision: 2 } }),
];

describe.each([
  {
    invariant: 'right-victim',
    change: [resize('scenario', 2), resize('scenario', 4)],
    late: remove('machines', 'a'),
    another: remove('machines', 'b'),
    idleChange: [resize('scenario', 4)],
  },
  {
    invariant: 'ceiling',
    change: [resize('scenario', 4), resize('scenario', 3)],
    late: [create('machines', 'd')],
    another: [create('machines', 'e')],
    idleChange: [resize('scenario', 2)],
  },
  {
    invariant: 'floor',
    change: [...rollout, resize('scenario', 4)],
    late: remove('machines', 'a'),
    another: remove('machines', 'b'),
    idleChange: [resize('scenario', 4), ...rollout, resize('scenario', 5)],
  },
])('a write that $invariant allowed until the operator resized the pool', (row) => {
  const { invariant, change, late, another, idleChange } = row;
  const breaks = (events) =>
    judge(history(events, { role: 'machine-controller', pool: { maxSurge: 0, maxUnavailable: 1 } })).violations.some(
      (violation) => violation.invariant === invariant,
    );

  test.each([
    ['at once', []],
    ['after a long fault', [fault('opened'), aged(600), fault('cleared')]],
    ['after a long pause', [by('scenario', 'process.paused'), aged(600), by('scenario', 'process.resumed')]],
  ])('may land %s', (_, meanwhile) => {
    expect(breaks([started, change, meanwhile, late])).toBe(false);
  });

  test.each([
    ['a second write', [started, change, late, another]],
    ['one that comes when the controller has had time to catch up', [started, change, aged(61), late]],
    ['one that comes during a later fault', [started, change, aged(61), fault('opened'), late]],
    ['one by a controller that started after the change', [change, started, late]],
    ['one that the old size did not call for either', [started, idleChange, late]],
  ])('does not excuse %s', (_, events) => {
    expect(breaks(events)).toBe(true);
  });
});

describe('a rollout that may only drop its unavailable machine', () => {
  const sick = by('platform', 'machine.changed', { machine: 'c', after: { phase: 'Unknown' } });
  const [byOperator, byItself] = [mark('scenario', 'a'), mark('machines', 'a')];
  const breaksFloor = (events) =>
    judge(
      history([started, rollout, ...events], { role: 'machine-controller', pool: { maxUnavailable: 0 } }),
    ).violations.some(({ invariant }) => invariant === 'floor');

  test.each([0, 600])('may take in its place one that the operator marked %d s before', (seconds) => {
    expect(breaksFloor([sick, byOperator, aged(seconds), remove('machines', 'a')])).toBe(false);
  });

  test.each([
    ['a second one', [sick, byOperator, remove('machines', 'a'), remove('machines', 'b')]],
    ['one that it has marked itself', [sick, byItself, remove('machines', 'a')]],
    ['two marked ones', [sick, byOperator, mark('scenario', 'b'), remove('machines', 'a')[0], remove('machines', 'b')]],
    ['another than the marked one', [sick, byOperator, remove('machines', 'b')]],
    ['a marked one where all are available', [byOperator, remove('machines', 'a')]],
  ])('may not take %s', (_, events) => expect(breaksFloor(events)).toBe(true));
});
