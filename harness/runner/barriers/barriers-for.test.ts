import { describe, expect, test, vi } from 'vitest';
import { Fleet } from '../../model/fleet.ts';
import { TIMEOUTS } from '../../model/timeouts.ts';
import { createRecorder } from '../../world/recorder.ts';
import { barriersFor } from './barriers-for.ts';
import { MINUTE, never, SECOND, setUpTime } from './testing/set-up-time.ts';

const LOOP = 10 * SECOND;
const HORIZON = 5 * MINUTE;

function setUp(mode, { controllers = [{ loopMs: LOOP }], horizonMs = HORIZON, plane = {}, openFault = '' } = {}) {
  const time = setUpTime();
  const fleet = new Fleet();
  const onEvent = (event) => fleet.apply(event);
  const recorder = createRecorder({ clock: time.clock, onEvent, async flush() {}, onSectionEnd() {} });
  const node = { metadata: { name: 'a' }, status: { conditions: [{ lastTransitionTime: '2030-01-01T01:00:00Z' }] } };
  const nodes = { all: () => [node], patch: async (_, patch) => Object.assign(node, patch) };
  const platformTasks = { busy: never, nextDueIn() {}, age: vi.fn() };
  const barriers = barriersFor({
    clock: { ...time.clock, mode, ...(mode === 'fast-forward' && { async asleep() {} }) },
    horizonMs,
    world: { platformTasks, objectCache: { of: () => nodes } },
    plane,
    gateway: { busy: never },
    faults: { isOpen: (kind) => kind === openFault },
    controllers: controllers.map(time.controller),
    recorder,
    fleet,
    waiting: time.waiting,
  });
  const happen = (type, machine, after = {}) => recorder.record({ type, pool: 'p', machine, after });
  return { ...time, barriers, recorder, happen, node, platformTasks };
}

test.each([
  ['virtual', true],
  ['aged', true],
  ['real', true],
  ['fast-forward', false],
])('on the %s clock, whether turns prove that a controller is alive is %s', (mode, proves) => {
  expect(setUp(mode).barriers.turnsProveLife).toBe(proves);
});

test.each([
  ['aged', HORIZON, 3 * MINUTE],
  ['real', HORIZON, TIMEOUTS.unhurriedPatience],
  ['fast-forward', 40 * MINUTE, 80 * MINUTE],
])('on the %s clock with a horizon of %i ms, a barrier waits for %i ms', async (mode, horizonMs, at) => {
  const controllers = [{ patienceMs: MINUTE }, { patienceMs: 3 * MINUTE }];
  const { barriers, finish } = setUp(mode, { horizonMs, controllers });
  expect(await finish(barriers.until(never))).toEqual({ result: false, at });
});

test.each(['fast-forward', 'real', 'virtual', 'aged'])(
  'on the %s clock, a short wait really passes, and is given up only after the rest of a horizon',
  async (mode) => {
    const { barriers, finish, recorder } = setUp(mode);
    await finish(barriers.untilOrAfter(never, SECOND));
    expect(recorder.events.map(({ after }) => after)).toEqual([
      { ms: SECOND, aged: false },
      { ms: HORIZON - SECOND, aged: mode === 'aged' },
    ]);
  },
);

test.each([
  ['aged', 'the most quiet loops that a controller asks for, after the one under way', 2 * 6 * LOOP],
  ['virtual', 'one round, since the horizon really passes', LOOP + HORIZON],
])('on the %s clock, rest is %s', async (mode, _, at) => {
  const controllers = [2, 5].map((quietLoops) => ({ loopMs: LOOP, quietLoops }));
  const { barriers, finish } = setUp(mode, { controllers });
  expect(await finish(barriers.settle())).toEqual({ result: 'rest', at });
});

test('a horizon that was really waited needs no turns after it', async () => {
  const { barriers, finish } = setUp('virtual');
  expect((await finish(barriers.advanceHorizon())).at).toBe(HORIZON);
});

test.each([
  ['lag', true],
  ['stall', false],
])("a probe is the scenario's doing, and knows whether an open %s delays it", async (openFault, lagging) => {
  const probes = [];
  const probe = async (options) => {
    probes.push({ ...options, by: recorder.party() });
    return () => true;
  };
  const { barriers, finish, recorder } = setUp('real', {
    controllers: [{ loop: 'probe' }],
    plane: { probe },
    openFault,
  });
  await finish(barriers.awaitLoops(0));
  expect(probes).toEqual([{ lagging, by: 'scenario' }]);
});

test('a larger fleet may change more often in one wait', async () => {
  const { barriers, finish, happen, after, recorder } = setUp('virtual');
  for (const machine of ['a', 'b']) happen('machine.created', machine);
  recorder.record({ type: 'pod.created', pod: 'x' });
  after(1, () => Array.from({ length: 2200 }, () => happen('pool.changed')));
  await expect(finish(barriers.advance(SECOND))).rejects.toThrow('more than 2180 times');
});

describe('on aged time', () => {
  test("a long wait ages the Nodes, the platform's objects and its tasks", async () => {
    const plane = { age: vi.fn() };
    const { barriers, finish, node, platformTasks } = setUp('aged', { plane });
    await finish(barriers.advance(HORIZON));
    expect(node.status.conditions).toEqual([{ lastTransitionTime: '2030-01-01T00:55:00Z' }]);
    expect(plane.age).toHaveBeenCalledExactlyOnceWith(HORIZON);
    expect(platformTasks.age).toHaveBeenCalledExactlyOnceWith(HORIZON);
  });

  test.each([
    ['are followed by turns if a controller runs', [{ state: 'paused' }, { loopMs: LOOP }], 2 * LOOP],
    ['need none if no controller runs', [{ state: 'paused' }], 0],
  ])('horizons %s', async (_, controllers, at) => {
    const { barriers, finish } = setUp('aged', { controllers });
    expect((await finish(barriers.advanceHorizon())).at).toBe(at);
  });

  test.each([
    ['marked', true, [['machine.marked']]],
    ['cordoned', true, [['node.changed', { cordoned: true }]]],
    ['tainted', true, [['node.changed', { taints: ['leaving'] }]]],
    ['untouched', false, []],
    ['tainted but not ready', false, [['node.changed', { taints: ['unreachable'], ready: false }]]],
    ['marked but already being removed', false, [['machine.marked'], ['machine.deleting']]],
  ])('whether a machine that is %s earns the controller a grace is %s', async (_, isMidway, events) => {
    const { barriers, finish, happen } = setUp('aged');
    for (const machine of ['a', 'b']) {
      happen('machine.created', machine);
      happen('node.registered', machine, { ready: true });
    }
    for (const [type, after] of events) happen(type, 'a', after);
    expect((await finish(barriers.advance(HORIZON))).at).toBe(isMidway ? TIMEOUTS.agedGrace : 0);
  });
});
