import { describe, expect, test } from 'vitest';
import { TIMEOUTS } from '../../model/timeouts.ts';
import { countedTurns } from './counted-turns.ts';
import { MINUTE, never, SECOND, setUpTime } from './testing/set-up-time.ts';

function setUp(...settings) {
  const time = setUpTime();
  const controllers = settings.map(time.controller);
  const probe = async () => (settings.some(({ deaf }) => deaf) ? never : time.trueAfter(SECOND));
  return { ...time, turns: countedTurns({ ...time, controllers, patienceMs: MINUTE, probe }) };
}

test.each([0, 1, 3])('%i whole turns do not include the loop that was under way', async (count) => {
  const { turns, finish } = setUp({ loopMs: 10 * SECOND });
  expect((await finish(turns.have(count))).at).toBe((count + 1) * 10 * SECOND);
});

describe('a round', () => {
  test('waits for the slowest controller', async () => {
    const { turns, finish } = setUp({ loopMs: SECOND }, { loopMs: 7 * SECOND });
    expect((await finish(turns.round(never))).at).toBe(7 * SECOND);
  });

  test('does not wait for a controller that is paused or stopped', async () => {
    const { turns, finish } = setUp({ state: 'paused' }, { loopMs: SECOND }, { state: 'stopped' });
    expect((await finish(turns.round(never))).at).toBe(SECOND);
  });

  test('ends early when what it was for has happened', async () => {
    const { turns, finish, trueAfter } = setUp({ loopMs: 10 * SECOND });
    expect((await finish(turns.round(trueAfter(SECOND)))).at).toBe(SECOND);
  });

  test.each([
    ['inside', true, TIMEOUTS.probeGap.inProcess],
    ['outside', false, TIMEOUTS.probeGap.external],
  ])('lets earlier changes arrive before it probes a controller %s the process', async (_, inProcess, gap) => {
    const { turns, finish } = setUp({ loop: 'probe', inProcess });
    expect((await finish(turns.round(never))).at).toBe(gap + SECOND);
  });
});

describe('the run is stuck', () => {
  test.each([
    ['reads', 'read of a pool'],
    ['probe', 'answer to a probe'],
    [{ method: 'PUT', path: '/status' }, 'PUT /status'],
  ])('if one controller of two gives no sign of the kind %j', async (loop, sign) => {
    const { turns, finish } = setUp({ loopMs: SECOND }, { role: 'machine-controller', loop, deaf: true });
    await expect(finish(turns.have(1))).rejects.toMatchObject({
      outcome: 'stuck',
      message: `There is no proof that the machine-controller had its turn: no ${sign} in 1m.`,
    });
  });

  test('if no controller is running', async () => {
    const { turns, finish } = setUp({ state: 'paused' });
    await expect(finish(turns.have(1))).rejects.toMatchObject({
      outcome: 'stuck',
      message: 'No controller is running, so none can have a turn.',
    });
  });
});
