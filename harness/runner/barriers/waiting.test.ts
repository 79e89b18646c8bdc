import { expect, test, vi } from 'vitest';
import { MINUTE, never, SECOND, setUpTime } from './testing/set-up-time.ts';
import { createWaiting, Halt } from './waiting.ts';

test('a wait ends as soon as its condition holds', async () => {
  const { waiting, trueAfter, finish } = setUpTime();
  expect(await finish(waiting.until(() => true, MINUTE))).toEqual({ result: true, at: 0 });
  expect(await finish(waiting.until(trueAfter(SECOND), MINUTE))).toEqual({ result: true, at: SECOND });
});

test('a wait whose condition never holds says so when its time is up', async () => {
  const { waiting, finish } = setUpTime();
  expect(await finish(waiting.until(never, MINUTE))).toEqual({ result: false, at: MINUTE });
});

test('a condition that throws fails the wait', async () => {
  const { waiting, finish } = setUpTime();
  await expect(finish(waiting.until(() => JSON.parse('{'), MINUTE))).rejects.toThrow(SyntaxError);
});

test('a wait that has ended leaves neither a timer nor a condition behind', async () => {
  const cancel = vi.fn();
  const waiting = createWaiting({ now: () => 0, after: () => cancel });
  const condition = vi.fn(() => true);
  await waiting.until(condition, MINUTE);
  waiting.recheck();
  expect(cancel).toHaveBeenCalledOnce();
  expect(condition).toHaveBeenCalledOnce();
});

test('the state is brought up to date before each look at a condition', async () => {
  const { clock, finish } = setUpTime();
  let now = 0;
  const waiting = createWaiting(clock, () => (now = clock.now()));
  clock.after(SECOND, waiting.recheck);
  expect(await finish(waiting.until(() => now > 0, MINUTE))).toEqual({ result: true, at: SECOND });
});

test('once a run is halted no wait ends, and the first reason is the one that counts', async () => {
  const { clock, waiting, trueAfter } = setUpTime();
  const ended = vi.fn();
  void waiting.until(trueAfter(SECOND), MINUTE).then(ended);
  void waiting.until(never, SECOND).then(ended);
  waiting.halt(new Halt('broken', 'It exited.'));
  waiting.halt(new Halt('stuck', 'It is silent.'));
  await clock.advance(2 * MINUTE);
  expect(ended).not.toHaveBeenCalled();
  expect(await waiting.halted).toMatchObject({ outcome: 'broken', message: 'It exited.' });
});
