import { describe, expect, it, vi } from 'vitest';
import { createPlatformTasks, STAGES } from './platform-tasks.ts';
import { seededRandom } from './random.ts';
import { createVirtualClock } from './time/virtual-clock.ts';

function setUp(options = {}) {
  const clock = createVirtualClock();
  const platformTasks = createPlatformTasks({ clock, random: seededRandom(1), ...options });
  const ran = [];
  const schedule = (key, fields = {}) => platformTasks.schedule({ key, run: () => void ran.push(key), ...fields });
  return { platformTasks, ran, schedule, settle: () => clock.advance(1000) };
}

describe('tasks', () => {
  it('run later, in order, and once per key', async () => {
    const { platformTasks, ran, schedule, settle } = setUp();
    for (const key of ['a', 'b', 'a']) schedule(key);
    expect([ran, platformTasks.busy()]).toEqual([[], true]);
    await settle();
    expect([ran, platformTasks.busy()]).toEqual([['a', 'b'], false]);
  });

  it('may schedule their own key again', async () => {
    const { ran, schedule, settle } = setUp();
    schedule('a', { run: () => schedule('a') });
    await settle();
    expect(ran).toEqual(['a']);
  });

  it('go on after one of them throws, and the error is reported', async () => {
    const onError = vi.fn();
    const { ran, schedule, settle } = setUp({ onError });
    schedule('a', { run: () => Promise.reject(new Error('broken')) });
    schedule('b');
    await settle();
    expect(onError).toHaveBeenCalledExactlyOnceWith(new Error('broken'));
    expect(ran).toEqual(['b']);
  });

  it('are run by the function that `reserve` returned when they were scheduled', async () => {
    let cause = 'first';
    const { ran, schedule, settle } = setUp({
      reserve() {
        const reserved = cause;
        return (work) => ran.push(reserved) && work();
      },
    });
    schedule('a');
    cause = 'second';
    await settle();
    expect(ran).toEqual(['first', 'a']);
  });
});

describe('a delayed task', () => {
  it('runs when its time has passed, and until then is not busy but due', async () => {
    const { platformTasks, ran, schedule, settle } = setUp();
    schedule('a', { delayMs: 1500 });
    schedule('unneeded', { delayMs: 1200, needed: () => false });
    await settle();
    expect([ran, platformTasks.busy(), platformTasks.nextDueIn()]).toEqual([[], false, 500]);
    await settle();
    expect([ran, platformTasks.nextDueIn()]).toEqual([['a'], undefined]);
  });

  it('is brought forward by ageing', async () => {
    const { platformTasks, ran, schedule, settle } = setUp();
    for (const minutes of [3, 2, 1]) schedule(`${minutes}m`, { delayMs: minutes * 60_000 });
    platformTasks.age(120_000);
    await settle();
    expect([ran, platformTasks.nextDueIn()]).toEqual([['1m', '2m'], 59_000]);
  });

  it('can be cancelled, and its key scheduled afresh', async () => {
    const { platformTasks, ran, schedule, settle } = setUp();
    schedule('a', { delayMs: 100, run: () => ran.push('cancelled') });
    platformTasks.cancel('a');
    schedule('a');
    await settle();
    expect(ran).toEqual(['a']);
  });
});

describe('a stall', () => {
  it.each([
    [{ stage: 'launch' }, ['drain']],
    [{ stage: 'launch', pool: 'p' }, ['other-pool', 'drain']],
    [{ stage: 'launch', machine: 'm1' }, ['other-machine', 'other-pool', 'drain']],
    [{ stage: 'reconcile' }, []],
  ])('of %j lets only %j run until it ends', async (stall, unaffected) => {
    const { platformTasks, ran, schedule, settle } = setUp();
    const end = platformTasks.stall(stall);
    schedule('target', { stage: 'launch', pool: 'p', machine: 'm1' });
    schedule('other-machine', { stage: 'launch', pool: 'p', machine: 'm2' });
    schedule('other-pool', { stage: 'launch', pool: 'q', machine: 'm3' });
    schedule('drain', { stage: 'drain', pool: 'p', machine: 'm1' });
    await settle();
    expect([ran, platformTasks.busy()]).toEqual([unaffected, false]);
    end();
    await settle();
    expect(ran.toSorted()).toEqual(['drain', 'other-machine', 'other-pool', 'target']);
  });

  it('never holds a task without a stage', async () => {
    const { platformTasks, ran, schedule, settle } = setUp();
    for (const stage of STAGES) platformTasks.stall({ stage });
    schedule('a');
    await settle();
    expect(ran).toEqual(['a']);
  });

  it('takes over work that another stall already holds', async () => {
    const { platformTasks, ran, schedule, settle } = setUp();
    const endFirst = platformTasks.stall({ stage: 'drain' });
    schedule('a', { stage: 'drain' });
    await settle();
    const onHold = vi.fn();
    platformTasks.stall({ stage: 'drain', onHold });
    endFirst();
    await settle();
    expect(onHold).toHaveBeenCalledWith(expect.objectContaining({ key: 'a' }));
    expect(ran).toEqual([]);
  });

  it('lets an exempt machine through the named stages only', async () => {
    const { platformTasks, ran, schedule, settle } = setUp();
    platformTasks.stall({ stage: 'reconcile' });
    schedule('launch m1', { stage: 'launch', machine: 'm1' });
    schedule('drain m1', { stage: 'drain', machine: 'm1' });
    schedule('launch m2', { stage: 'launch', machine: 'm2' });
    await settle();
    platformTasks.exempt('m1', ['launch']);
    await settle();
    expect(ran).toEqual(['launch m1']);
  });

  it('does not fire for a task that is no longer needed', async () => {
    const { platformTasks, ran, schedule, settle } = setUp();
    const onHold = vi.fn();
    const end = platformTasks.stall({ stage: 'drain', onHold });
    schedule('a', { stage: 'drain', needed: () => false });
    await settle();
    end();
    await settle();
    expect(onHold).not.toHaveBeenCalled();
    expect(ran).toEqual([]);
  });
});
