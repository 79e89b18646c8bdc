import { describe, expect, test } from 'vitest';
import { TIMEOUTS } from '../../model/timeouts.ts';
import { createBarriers } from './barriers.ts';
import { countedTurns } from './counted-turns.ts';
import { MINUTE, never, SECOND, setUpTime } from './testing/set-up-time.ts';
import { CHANGES_IN_A_ROUND } from './turns.ts';

const LOOP = 10 * SECOND;
/** Rest takes two quiet rounds here: the loop that was under way, and one whole loop. */
const REST = 2 * LOOP;
const HORIZON = 5 * MINUTE;
const PATIENCE = MINUTE;
const BUSY_ROUNDS = 6;

/** Barriers over one polling controller. Tests change `world`, and `waits` lists the spans that were asked for. */
function setUp({ instant = false, ...options } = {}) {
  const time = setUpTime();
  const world = { changes: 1000, platformBusy: false, gatewayBusy: false, taskDueAt: undefined };
  const controllers = [time.controller({ loopMs: LOOP })];
  const waits = [];
  const barriers = createBarriers({
    turns: countedTurns({ ...time, controllers, patienceMs: PATIENCE, quietRounds: 2 }),
    async passTime(ms, done) {
      waits.push(ms);
      if (!instant) await time.waiting.until(done, ms);
    },
    waiting: time.waiting,
    horizonMs: HORIZON,
    patienceMs: PATIENCE,
    needsTurnsAfterWait: () => instant,
    platformTasks: {
      busy: () => world.platformBusy,
      nextDueIn: () => (world.taskDueAt > time.clock.now() ? world.taskDueAt - time.clock.now() : undefined),
    },
    isGatewayBusy: () => world.gatewayBusy,
    changes: () => world.changes,
    busyRounds: () => BUSY_ROUNDS,
    ...options,
  });
  return { ...time, barriers, world, waits, change: () => world.changes++ };
}

test('awaitLoops waits for that many whole loops', async () => {
  const { barriers, finish } = setUp();
  expect((await finish(barriers.awaitLoops(2))).at).toBe(3 * LOOP);
});

describe('advance', () => {
  test('passes all of the time, whatever changes in it', async () => {
    const { barriers, finish, after, change } = setUp();
    after(SECOND, change);
    expect((await finish(barriers.advance(MINUTE))).at).toBe(MINUTE);
    expect((await finish(barriers.advanceHorizon())).at).toBe(MINUTE + HORIZON);
  });

  test('by an instant horizon lets the controller see the result, and finish what it then does', async () => {
    const { barriers, finish, after, change, waits } = setUp({ instant: true });
    after(LOOP + SECOND, change);
    expect((await finish(barriers.advanceHorizon())).at).toBe(2 * LOOP + REST);
    expect(waits).toEqual([HORIZON]);
  });

  test('ends the run if the fleet changes more often than any honest work could explain', async () => {
    const { barriers, finish, after, world } = setUp();
    const most = CHANGES_IN_A_ROUND * BUSY_ROUNDS + 3;
    after(SECOND, () => (world.changes += most));
    await finish(barriers.advance(3 * MINUTE));
    after(SECOND, () => (world.changes += most + 1));
    await expect(finish(barriers.advance(3 * MINUTE))).rejects.toMatchObject({
      outcome: 'stuck',
      message: `The fleet changed more than ${most} times in one wait, and went on changing.`,
    });
  });
});

describe('until', () => {
  test('ends when the condition holds', async () => {
    const { barriers, finish, trueAfter } = setUp();
    expect(await finish(barriers.until(trueAfter(SECOND)))).toEqual({ result: true, at: SECOND });
  });

  test('gives up when its patience is spent', async () => {
    const { barriers, finish } = setUp();
    expect(await finish(barriers.until(never))).toEqual({ result: false, at: PATIENCE });
  });

  test("waits out a longer delay of the platform's, and is then patient once more", async () => {
    const { barriers, finish, world, trueAfter } = setUp();
    world.taskDueAt = 4 * MINUTE;
    const at = world.taskDueAt + SECOND;
    expect(await finish(barriers.until(trueAfter(at)))).toEqual({ result: true, at });
  });
});

describe('untilOrAfter', () => {
  test('gives up only after rest, a whole horizon, and rest again', async () => {
    const { barriers, finish, waits } = setUp({ instant: true });
    expect(await finish(barriers.untilOrAfter(never, MINUTE))).toEqual({ result: false, at: 2 * REST });
    expect(waits).toEqual([MINUTE, HORIZON - MINUTE]);
  });

  test.each([
    ['before the span', SECOND, []],
    ['within the span', REST + SECOND, [MINUTE]],
    ['in the rest of the horizon', REST + 2 * MINUTE, [MINUTE, HORIZON - MINUTE]],
  ])('ends at once if it happens %s', async (_, at, asked) => {
    const { barriers, finish, trueAfter, waits } = setUp();
    expect(await finish(barriers.untilOrAfter(trueAfter(at), MINUTE))).toEqual({ result: true, at });
    expect(waits).toEqual(asked);
  });

  test('does not wait for the gateway once it has happened, since it may be a request that is being held', async () => {
    const { barriers, finish, trueAfter, world } = setUp();
    world.gatewayBusy = true;
    const at = LOOP + SECOND;
    expect(await finish(barriers.untilOrAfter(trueAfter(at), MINUTE))).toEqual({ result: true, at });
  });

  test.each([HORIZON, 2 * HORIZON])('adds nothing to a span of %i ms, which is a horizon or more', async (span) => {
    const { barriers, finish, waits } = setUp();
    await finish(barriers.untilOrAfter(never, span));
    expect(waits).toEqual([span]);
  });
});

describe('settle', () => {
  test('needs rest, a whole horizon without change, and rest again', async () => {
    const { barriers, finish, waits } = setUp({ instant: true });
    expect(await finish(barriers.settle())).toEqual({ result: 'rest', at: 2 * REST });
    expect(waits).toEqual([HORIZON]);
  });

  test('begins the horizon anew after a change late in it', async () => {
    const { barriers, finish, after, change, waits } = setUp();
    after(HORIZON, change);
    const { result, at } = await finish(barriers.settle());
    expect([result, waits]).toEqual(['rest', [HORIZON, HORIZON]]);
    expect(at).toBeGreaterThan(2 * HORIZON);
  });

  test('begins anew if the controller acts on seeing the result of an instant horizon', async () => {
    const { barriers, finish, after, change, waits } = setUp({ instant: true });
    after(REST + SECOND, change);
    expect([(await finish(barriers.settle())).result, waits]).toEqual(['rest', [HORIZON, HORIZON]]);
  });

  test("counts the horizon from the platform's next delayed task", async () => {
    const { barriers, finish, world, waits } = setUp();
    world.taskDueAt = REST + MINUTE;
    await finish(barriers.settle());
    expect(waits).toEqual([MINUTE + HORIZON]);
  });

  test('goes on if the platform has put off a task in the meantime', async () => {
    const { barriers, finish, after, world } = setUp();
    after(MINUTE, () => (world.taskDueAt = 2 * HORIZON));
    expect((await finish(barriers.settle())).at).toBeGreaterThan(3 * HORIZON);
  });

  test.each(['platformBusy', 'gatewayBusy'])('sees no rest in a round that ends with %s', async (flag) => {
    const { barriers, finish, after, world } = setUp({ instant: true });
    world[flag] = true;
    after(4 * LOOP + 5 * SECOND, () => (world[flag] = false));
    expect(await finish(barriers.settle())).toEqual({ result: 'rest', at: 4 * LOOP + 2 * REST });
  });

  test('gives the last write of a loop a grace in which to be answered', async () => {
    const { barriers, finish, after, world } = setUp({ instant: true });
    world.gatewayBusy = true;
    after(REST + TIMEOUTS.lastWrite - 1, () => (world.gatewayBusy = false));
    expect(await finish(barriers.settle())).toEqual({ result: 'rest', at: 2 * REST });
  });

  test('sees no rest if that write changes the fleet', async () => {
    const { barriers, finish, after, world, change } = setUp({ instant: true });
    world.gatewayBusy = true;
    after(REST + 1, change);
    after(REST + 1, () => (world.gatewayBusy = false));
    expect(await finish(barriers.settle())).toEqual({ result: 'rest', at: 3 * REST });
  });

  test.each([
    [BUSY_ROUNDS, 'rest'],
    [BUSY_ROUNDS + 1, 'restless'],
  ])('takes a fleet that changes in %i rounds for %s', async (rounds, result) => {
    const { barriers, finish, after, change } = setUp();
    for (let round = 0; round < rounds; round++) after(round * LOOP + SECOND, change);
    expect((await finish(barriers.settle())).result).toBe(result);
  });

  test('finds a fleet restless that changes once in each horizon', async () => {
    const { barriers, finish, every, change } = setUp();
    every(HORIZON / 2, change);
    expect((await finish(barriers.settle())).result).toBe('restless');
  });

  test('finds a platform restless that gets busy in the horizon and stays so', async () => {
    const { barriers, finish, after, world } = setUp();
    after(MINUTE, () => (world.platformBusy = true));
    expect((await finish(barriers.settle())).result).toBe('restless');
  });
});
