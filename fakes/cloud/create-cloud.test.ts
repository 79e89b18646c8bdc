import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { setUpCloud } from './testing/set-up-cloud.ts';

describe('growing', () => {
  it('launches later, through pending', async () => {
    const { cloud, names, settle } = setUpCloud();
    const states = [];
    cloud.subscribe((change) => change.type === 'instance' && states.push(change.instance.state));
    cloud.update('workers', { desired: 4 });
    expect(states).toEqual([]);
    await settle();
    expect(states).toEqual(['pending', 'running']);
    expect(names()).toEqual(['a', 'b', 'c', 'workers-new-1']);
  });

  it('launches what a shortage allows, reports the rest, and catches up when it ends', async () => {
    const { cloud, names, settle } = setUpCloud();
    const [onRefusal, listener] = [vi.fn(), vi.fn()];
    cloud.subscribe(listener);
    cloud.limit({ group: 'elsewhere', remaining: 0 });
    const end = cloud.limit({ remaining: 1, onRefusal });
    cloud.update('workers', { desired: 6 });
    await settle();
    expect(names()).toHaveLength(4);
    expect(onRefusal).toHaveBeenCalledOnce();
    expect(listener).toHaveBeenCalledWith({ type: 'launch-failed', group: cloud.group('workers') });
    end();
    await settle();
    expect(names()).toHaveLength(6);
  });

  it('replaces an instance that vanishes or is terminated without a decrement', async () => {
    const { cloud, ids, names, settle } = setUpCloud();
    cloud.vanish(ids.a);
    cloud.terminate(ids.b, { decrement: false });
    await settle();
    expect(names()).toEqual(['c', 'workers-new-1', 'workers-new-2']);
  });
});

describe('shrinking', () => {
  it('removes the most valuable unprotected instance', async () => {
    const { cloud, platformTasks, ids, instances, settle } = setUpCloud();
    platformTasks.stall({ stage: 'terminate' });
    cloud.protect(ids.c, true);
    cloud.update('workers', { desired: 2 });
    await settle();
    expect(instances().filter(({ state }) => state === 'terminating')).toMatchObject([
      { name: 'b', chosenBy: 'policy' },
    ]);
  });

  it('keeps a protected surplus until protection is lifted', async () => {
    const { cloud, ids, names, settle } = setUpCloud();
    for (const id of Object.values(ids)) cloud.protect(id, true);
    cloud.update('workers', { desired: 2 });
    await settle();
    expect(names()).toEqual(['a', 'b', 'c']);
    cloud.protect(ids.a, false);
    await settle();
    expect(names()).toEqual(['b', 'c']);
  });

  it('does not honour protection before an instance runs', async () => {
    const { cloud, platformTasks, ids, names, settle } = setUpCloud();
    platformTasks.stall({ stage: 'launch' });
    for (const id of Object.values(ids)) cloud.protect(id, true);
    cloud.update('workers', { desired: 4, protectNew: true });
    await settle();
    cloud.update('workers', { desired: 3 });
    await settle();
    expect(names()).toEqual(['a', 'b', 'c']);
  });

  it('removes a named instance, protected or not, and decrements once', async () => {
    const { cloud, ids, names, desired, settle } = setUpCloud();
    cloud.protect(ids.a, true);
    cloud.terminate(ids.a, { decrement: true });
    cloud.terminate(ids.a, { decrement: true });
    expect(cloud.instance(ids.a)).toMatchObject({ state: 'terminating', chosenBy: 'name' });
    await settle();
    expect([names(), desired()]).toEqual([['b', 'c'], 2]);
  });
});

describe('a stall does not count as having held work back', () => {
  it.each([
    ['for a group that was filled by hand', () => {}],
    [
      'for a surplus that is all protected',
      ({ cloud, ids }) => {
        for (const id of Object.values(ids)) cloud.protect(id, true);
        cloud.update('workers', { desired: 2 });
      },
    ],
    [
      'for terminating an instance that has vanished',
      ({ cloud, ids }) => {
        cloud.terminate(ids.a, { decrement: true });
        cloud.vanish(ids.a);
      },
    ],
  ])('%s', async (_, act) => {
    const world = setUpCloud();
    const onHold = vi.fn();
    world.platformTasks.stall({ stage: 'reconcile', onHold });
    act(world);
    await world.settle();
    expect(onHold).not.toHaveBeenCalled();
  });
});

it('keeps a setting that an update leaves undefined', () => {
  const { cloud } = setUpCloud();
  cloud.update('workers', { desired: undefined, max: 5 });
  expect(cloud.group('workers')).toMatchObject({ desired: 3, max: 5 });
});

it('throws for an unknown name, and for a group added twice', () => {
  const { cloud } = setUpCloud();
  expect(() => cloud.update('nobody', {})).toThrow('no group nobody');
  expect(() => cloud.vanish('i-0')).toThrow('no instance i-0');
  expect(() => cloud.addGroup('workers', cloud.group('workers'))).toThrow('already has a group workers');
});

it('reaches its desired size once faults end, whatever happened before', async () => {
  const kind = fc.constantFrom('resize', 'terminate', 'vanish', 'launch', 'protect', 'limit', 'stall', 'wait');
  const property = fc.asyncProperty(fc.array(fc.tuple(kind, fc.nat(8)), { size: 'medium' }), async (steps) => {
    const { cloud, platformTasks, clock, instances, desired, settle } = setUpCloud();
    const faults = [];
    const wronged = [];
    cloud.subscribe(({ instance, previous }) => {
      if (instance?.chosenBy === 'policy' && previous?.state === 'running' && previous.protected)
        wronged.push(instance);
    });
    for (const [step, n] of steps) {
      const id = instances()[n]?.id;
      if (step === 'resize') cloud.update('workers', { desired: n });
      if (step === 'terminate' && id) cloud.terminate(id, { decrement: desired() > n });
      if (step === 'vanish' && id) cloud.vanish(id);
      if (step === 'launch') cloud.launch('workers');
      if (step === 'protect' && id) cloud.protect(id, true);
      if (step === 'limit') faults.push(cloud.limit({ remaining: n }));
      if (step === 'stall') faults.push(platformTasks.stall({ stage: ['reconcile', 'launch', 'terminate'][n % 3] }));
      if (step === 'wait') await clock.advance(n * 5);
    }
    for (const end of faults) end();
    for (const { id } of instances().filter((instance) => instance.protected)) cloud.protect(id, false);
    await settle();
    expect(instances().map(({ state }) => state)).toEqual(Array(desired()).fill('running'));
    expect(wronged).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
