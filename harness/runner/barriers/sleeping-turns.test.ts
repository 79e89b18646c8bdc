import { describe, expect, test } from 'vitest';
import { sleep } from '../../../fakes/time/clock.ts';
import { TIMEOUTS } from '../../model/timeouts.ts';
import { sleepingTurns } from './sleeping-turns.ts';
import { MINUTE, never, SECOND, setUpTime } from './testing/set-up-time.ts';
import { CHANGES_IN_A_ROUND } from './turns.ts';

const HORIZON = 10 * MINUTE;
/** How long the stand-ins take to fall asleep. It is above 0, so that each wait for that shows on the clock. */
const FALL_ASLEEP = 1;
const SIGN = { method: 'PUT', path: '/status' };

function setUp(...settings) {
  const time = setUpTime();
  const controllers = settings.map(time.controller);
  const fleet = { changes: 100 };
  const asleep = () => sleep(time.clock, FALL_ASLEEP);
  const turns = sleepingTurns({ ...time, asleep, controllers, horizonMs: HORIZON, changes: () => fleet.changes });
  return { ...time, controllers, fleet, turns };
}

describe('a turn', () => {
  test.each([0, 1, 3])('is a loop sign and then sleep, here %i times', async (count) => {
    const { turns, finish } = setUp({ loop: SIGN, loopMs: SECOND });
    expect((await finish(turns.have(count))).at).toBe(count * SECOND + FALL_ASLEEP);
  });

  test('is not just any request, if the controller has a loop sign', async () => {
    const { turns, finish, every, controllers } = setUp({ loop: SIGN, loopMs: MINUTE });
    every(SECOND, () => controllers[0].requests++);
    expect((await finish(turns.have(1))).at).toBe(MINUTE + FALL_ASLEEP);
  });

  test('is a new request, if a polling controller has no loop sign', async () => {
    const { turns, finish, after, controllers } = setUp({ loop: 'reads' });
    controllers[0].requests = 5;
    after(MINUTE, () => controllers[0].requests++);
    expect((await finish(turns.have(1))).at).toBe(MINUTE + FALL_ASLEEP);
  });

  test('of an event-driven controller needs no new request once it is up', async () => {
    const { turns, finish, after, controllers } = setUp({ loop: 'probe' });
    after(MINUTE, () => controllers[0].requests++);
    expect((await finish(turns.have(1))).at).toBe(MINUTE + FALL_ASLEEP);
    expect((await finish(turns.have(1))).at).toBe(MINUTE + TIMEOUTS.turn + 3 * FALL_ASLEEP);
  });

  test('has a least length, if any controller has no loop sign', async () => {
    const { turns, finish } = setUp({ loop: SIGN, loopMs: SECOND }, { loop: 'reads', loopMs: SECOND });
    expect((await finish(turns.have(1))).at).toBe(TIMEOUTS.turn + 2 * FALL_ASLEEP);
  });

  test('waits for the slowest controller', async () => {
    const { turns, finish } = setUp({ loop: SIGN, loopMs: SECOND }, { loop: SIGN, loopMs: MINUTE });
    expect((await finish(turns.have(1))).at).toBe(MINUTE + FALL_ASLEEP);
  });

  test('is the last if the controller sleeps through a horizon', async () => {
    const { turns, finish } = setUp({ loop: SIGN });
    expect((await finish(turns.have(5))).at).toBe(HORIZON + 2 * FALL_ASLEEP);
  });
});

describe('a round', () => {
  test('lasts for a turn, and until the controllers are asleep', async () => {
    const { turns, finish } = setUp({});
    expect((await finish(turns.round(never))).at).toBe(TIMEOUTS.turn + FALL_ASLEEP);
  });

  test('ends early when what it was for has happened', async () => {
    const { turns, finish, trueAfter } = setUp({});
    expect((await finish(turns.round(trueAfter(SECOND)))).at).toBe(SECOND);
  });

  test('ends early in a fleet that keeps changing', async () => {
    const { turns, finish, every, fleet } = setUp({});
    every(100, () => fleet.changes++);
    expect((await finish(turns.round(never))).at).toBe(100 * CHANGES_IN_A_ROUND);
  });
});

test('a controller that is not running is not taken for one that is asleep', async () => {
  const { turns, finish } = setUp({ state: 'stopped' });
  await expect(finish(turns.round(never))).rejects.toMatchObject({ outcome: 'stuck' });
  await expect(finish(turns.have(1))).rejects.toMatchObject({ outcome: 'stuck' });
});
