import { describe, expect, it } from 'vitest';
import { setUpCloud } from './testing/set-up-cloud.ts';

/** The instances a and c start in the zone x, and b in y. */
function setUp(traits = {}) {
  const world = setUpCloud(1, { zones: ['x', 'y'], ...traits });
  return { ...world, zones: () => world.instances().map(({ zone }) => zone) };
}

it('launches into the emptiest zone', async () => {
  const { cloud, settle, zones } = setUp();
  cloud.update('workers', { desired: 6 });
  await settle();
  expect(zones()).toEqual(['x', 'y', 'x', 'y', 'x', 'y']);
});

it('takes each victim from the zone that is fullest at that point', async () => {
  const { cloud, settle, names } = setUp();
  cloud.launch('workers', { name: 'd', zone: 'x' });
  cloud.launch('workers', { name: 'e', zone: 'x' });
  cloud.update('workers', { desired: 2 });
  await settle();
  expect(names()).toEqual(['b', 'e']);
});

describe('once a zone has two instances more than another', () => {
  it('the group launches first, and then removes the dearest instance of the fullest zone', async () => {
    const { cloud, ids, settle, names, zones, desired, platformTasks } = setUp();
    const boot = platformTasks.stall({ stage: 'launch' });
    cloud.terminate(ids.b, { decrement: true });
    await settle();
    expect(names()).toEqual(['a', 'c', 'workers-new-1']);
    boot();
    await settle();
    expect([names(), zones(), desired()]).toEqual([['a', 'workers-new-1'], ['x', 'y'], 2]);
  });

  it.each([
    ['AZRebalance is suspended', ({ cloud }) => cloud.update('workers', { suspended: ['AZRebalance'] }), []],
    ['Launch is suspended', ({ cloud }) => cloud.update('workers', { suspended: ['Launch'] }), []],
    ['Terminate is suspended', ({ cloud }) => cloud.update('workers', { suspended: ['Terminate'] }), ['workers-new-1']],
    ['there is no capacity', ({ cloud }) => cloud.limit({ remaining: 0 }), []],
    ['they are protected', ({ cloud, ids }) => [ids.a, ids.c].map((id) => cloud.protect(id, true)), []],
  ])('its instances stay if %s', async (_, prevent, launched) => {
    const world = setUp();
    prevent(world);
    world.cloud.terminate(world.ids.b, { decrement: true });
    await world.settle();
    expect(world.names()).toEqual(['a', 'c', ...launched]);
  });
});
