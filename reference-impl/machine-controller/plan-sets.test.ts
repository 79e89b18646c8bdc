import fc from 'fast-check';
import { expect, test } from 'vitest';
import { deleteOrder } from './delete-order.ts';
import { planSets } from './plan-sets.ts';
import { isAvailable, isRollingOut, machinesOf } from './pool.ts';
import { pool } from './testing/pools.ts';

test.each([
  ['a scale-out goes to the new set', 'HHH', 'uu', { desired: 4 }, [3, 3], []],
  ['a smaller surge takes nothing away', 'HHH', 'uu', { desired: 4, maxSurge: 1 }, [2, 3], []],
  ['a scale-in spares the old while no new one works', 'HHH', 'uu', { desired: 1 }, [1, 3], ['new0']],
  ['an old machine goes for each new one that works', 'HHH', 'Hu', {}, [2, 2], ['old0']],
  ['with no surge, an old machine makes room', 'HHH', '', { maxSurge: 0, maxUnavailable: 1 }, [0, 2], ['old0']],
  ['which is room only once it has gone', 'dHH', '', { maxSurge: 0, maxUnavailable: 1 }, [0, 2], []],
  ['a mark does not outrank the floor', 'MuH', '', { maxSurge: 0, maxUnavailable: 1 }, [0, 2], ['old1']],
  ['old machines that all flap are not all removed', 'uuu', 'uu', {}, [2, 3], []],
  ['a machine that is going is the surplus', '', 'uHd', { desired: 2 }, [2], []],
  ['a pool of zero is emptied', 'HH', 'u', { desired: 0 }, [0, 0], ['new0', 'old0', 'old1']],
])('%s', (_name, old, newest, settings, sizes, victims) => {
  const plans = planSets(pool(old, newest, settings), deleteOrder);
  expect(plans.map(({ replicas }) => replicas)).toEqual(sizes);
  expect(plans.flatMap(({ remove }) => remove.map(({ name }) => name))).toEqual(victims);
});

const letters = (alphabet) => fc.string({ unit: fc.constantFrom(...alphabet), maxLength: 7 });
const settings = fc
  .record({ desired: fc.nat(7), maxSurge: fc.nat(3), maxUnavailable: fc.nat(3) })
  .filter(({ maxSurge, maxUnavailable }) => maxSurge + maxUnavailable > 0);

test('a rollout keeps the floor and the ceiling, and grows no old set', () => {
  const property = fc.property(letters('HuMd'), letters('HuMd'), settings, (old, newest, limits) => {
    const given = pool(old, newest, limits);
    fc.pre(isRollingOut(given));
    const [forNew, forOld] = planSets(given, deleteOrder);
    const available = machinesOf(given).filter(isAvailable).length;
    const lost = [...forNew.remove, ...forOld.remove].filter(isAvailable).length;
    expect(available - lost).toBeGreaterThanOrEqual(Math.min(available, limits.desired - limits.maxUnavailable));
    expect(forOld.replicas).toBeLessThanOrEqual(given.old[0].replicas);
    const room = limits.desired + limits.maxSurge - old.length;
    expect(forNew.replicas).toBeLessThanOrEqual(Math.max(given.newest.replicas, room));
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('a rollout whose new machines work ends, from any state', () => {
  const property = fc.property(letters('HuM'), letters('H'), settings, (old, newest, limits) => {
    for (let round = 0; round < 20; round++) {
      const [forNew, forOld] = planSets(pool(old, newest, limits), deleteOrder);
      old = [...old].filter((_letter, index) => !forOld?.remove.some(({ name }) => name === `old${index}`)).join('');
      newest = 'H'.repeat(forNew.replicas);
    }
    expect([old, newest.length]).toEqual(['', limits.desired]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
