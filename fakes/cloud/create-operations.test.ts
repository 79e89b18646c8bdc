import { describe, expect, test } from 'vitest';
import { setUpCloud } from './testing/set-up-cloud.ts';

function setUp() {
  const world = setUpCloud();
  const { cloud, clock } = world;
  return {
    ...world,
    remove: (...ids) =>
      cloud.operate('delete', () => {
        for (const id of ids) cloud.terminate(id, { decrement: true });
      }),
    resize: (desired) => cloud.operate('resize', () => cloud.update('workers', { desired })),
    doom: (dooms = () => true) => cloud.failOperations({ dooms: (_, subject) => dooms(subject), onFailure() {} }),
    async outcome({ id }) {
      await clock.advance(5000);
      const { state, failure } = cloud.operation(id);
      return failure ?? state;
    },
  };
}

describe('an operation', () => {
  test.each(['terminate', 'operation', 'reconcile'])(
    'that deletes runs for as long as %s is stalled',
    async (stage) => {
      const { platformTasks, remove, ids, outcome, names, desired } = setUp();
      const release = platformTasks.stall({ stage });
      const [first, repeated] = [remove(ids.a), remove(ids.a)];
      expect([await outcome(first), await outcome(repeated), desired()]).toEqual(['running', 'running', 2]);
      release();
      expect([await outcome(first), await outcome(repeated), names()]).toEqual(['succeeded', 'succeeded', ['b', 'c']]);
    },
  );

  test.each([
    [5, 'launch'],
    [1, 'terminate'],
  ])('that resizes to %i waits for each %s', async (size, stage) => {
    const { platformTasks, resize, outcome, names } = setUp();
    const release = platformTasks.stall({ stage });
    const operation = resize(size);
    expect(await outcome(operation)).toBe('running');
    release();
    expect([await outcome(operation), names().length]).toEqual(['succeeded', size]);
  });

  test('that raises fails without capacity, and the group goes on wanting more', async () => {
    const { cloud, resize, outcome, desired } = setUp();
    cloud.limit({ remaining: 1 });
    expect([await outcome(resize(5)), desired()]).toEqual(['capacity', 5]);
  });

  test('that is doomed changes nothing, and fails even if the fault has ended meanwhile', async () => {
    const { doom, remove, resize, ids, outcome, names, desired } = setUp();
    const end = doom();
    const operations = [remove(ids.a), resize(1)];
    end();
    expect(operations.map(({ state }) => state)).toEqual(['running', 'running']);
    for (const operation of operations) expect(await outcome(operation)).toBe('fault');
    expect([names(), desired()]).toEqual([['a', 'b', 'c'], 3]);
  });

  test('spares only the doomed one of several instances, and lowers the group for the others', async () => {
    const { doom, remove, ids, outcome, names, desired } = setUp();
    doom(({ machine }) => machine === 'b');
    expect([await outcome(remove(ids.a, ids.b, ids.c)), names(), desired()]).toEqual(['fault', ['b'], 1]);
  });

  test.each([
    ['before', 'succeeded', ['b', 'c']],
    ['after', 'fault', ['a', 'b', 'c']],
  ])('that lowers the group %s it terminates never costs another instance', async (order, ending, left) => {
    const { cloud, doom, ids, outcome, names } = setUp();
    doom(({ machine }) => machine === 'a');
    const steps = [() => cloud.update('workers', { desired: 2 }), () => cloud.terminate(ids.a, { decrement: false })];
    const operation = cloud.operate('delete', () => {
      for (const step of order === 'before' ? steps : steps.reverse()) step();
    });
    expect([await outcome(operation), names()]).toEqual([ending, left]);
  });
});

describe('an operation that creates a single server', () => {
  function setUpSingle() {
    const world = setUp();
    world.cloud.addGroup('single', { min: 0, max: 5, desired: 0, protectNew: false, labelOnly: true });
    return {
      ...world,
      create: () => world.cloud.operate('create', () => world.cloud.create('single')),
      single: () => world.cloud.group('single'),
    };
  }

  test('ends once the server runs', async () => {
    const { platformTasks, create, outcome, single } = setUpSingle();
    const release = platformTasks.stall({ stage: 'launch' });
    const operation = create();
    expect(await outcome(operation)).toBe('running');
    release();
    expect([await outcome(operation), single().desired]).toEqual(['succeeded', 1]);
  });

  test('that is doomed leaves it pending, and then takes it away', async () => {
    const { clock, doom, create, outcome, single } = setUpSingle();
    doom();
    const operation = create();
    await clock.advance(500);
    expect([...single().instances.values()]).toMatchObject([{ state: 'pending' }]);
    expect([await outcome(operation), single().instances.size, single().desired]).toEqual(['fault', 0, 0]);
  });

  test('fails without capacity', async () => {
    const { cloud, create, outcome } = setUpSingle();
    cloud.limit({ remaining: 0 });
    expect(await outcome(create())).toBe('capacity');
  });

  test('fails if the server is deleted before it has run', async () => {
    const { create, remove, outcome, single } = setUpSingle();
    const operation = create();
    remove(...single().instances.keys());
    expect(await outcome(operation)).toBe('removed');
  });
});
