import { describe, expect, test, vi } from 'vitest';
import { TIMEOUTS } from '../../model/timeouts.ts';
import { createRecorder } from '../../world/recorder.ts';
import { byAgeing, byWaiting } from './passing-time.ts';
import { MINUTE, never, SECOND, setUpTime } from './testing/set-up-time.ts';

const LONG = TIMEOUTS.shortWait + 1;
const advanced = (ms, aged) => ({ type: 'time.advanced', actor: 'scenario', after: { ms, aged } });

function setUp(how, { midway = false } = {}) {
  const time = setUpTime();
  const recorder = createRecorder({ clock: time.clock, onEvent() {}, async flush() {}, onSectionEnd() {} });
  const age = vi.fn();
  return { ...time, age, events: recorder.events, passTime: how({ ...time, recorder, age, isMidway: () => midway }) };
}

describe('waiting', () => {
  test('records the time that passed, which is less if the wait ended early', async () => {
    const { passTime, finish, events, trueAfter } = setUp(byWaiting);
    await finish(passTime(MINUTE, never));
    expect((await finish(passTime(MINUTE, trueAfter(SECOND)))).at).toBe(MINUTE + SECOND);
    expect(events).toMatchObject([advanced(MINUTE, false), advanced(SECOND, false)]);
  });
});

describe('ageing', () => {
  test('really waits for a short span', async () => {
    const { passTime, finish, events, age } = setUp(byAgeing);
    expect((await finish(passTime(TIMEOUTS.shortWait, never))).at).toBe(TIMEOUTS.shortWait);
    expect(events).toMatchObject([advanced(TIMEOUTS.shortWait, false)]);
    expect(age).not.toHaveBeenCalled();
  });

  test('ages the world at once for a long span, and the journal says so', async () => {
    const { passTime, finish, events, age } = setUp(byAgeing);
    expect((await finish(passTime(LONG, never))).at).toBe(0);
    expect(events).toMatchObject([advanced(LONG, true)]);
    expect(age).toHaveBeenCalledExactlyOnceWith(LONG);
  });

  test('first gives a controller that is midway a grace', async () => {
    const { passTime, finish, events } = setUp(byAgeing, { midway: true });
    await finish(passTime(LONG, never));
    expect(events).toMatchObject([{ ...advanced(LONG, true), time: TIMEOUTS.agedGrace }]);
  });

  test('ages nothing if the grace was enough', async () => {
    const { passTime, finish, events, age, trueAfter } = setUp(byAgeing, { midway: true });
    expect((await finish(passTime(LONG, trueAfter(SECOND)))).at).toBe(SECOND);
    expect(events).toEqual([]);
    expect(age).not.toHaveBeenCalled();
  });
});
