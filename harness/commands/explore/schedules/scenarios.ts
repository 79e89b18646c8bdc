import fc from 'fast-check';
import { below, keysOf, operations, operationsOf, pool, several, weighted } from './arbitraries.ts';
import type { Work } from './operation-kind.ts';
import { isPossible, OPERATIONS, type OperationName } from './operations.ts';
import { EFFECT, HEAL, HORIZON, type Operation, type PoolDraft, type Schedule } from './schedule.ts';
import type { Setting } from './setting.ts';
import { WORK } from './work.ts';

/** Adds to a schedule a few operations that belong together, and a wait in which the controller deals with them. */
type Episode = (schedule: Schedule) => Schedule;

const adding =
  (...more: Operation[]): Episode =>
  ({ pools, entries }) => ({ pools, entries: [...entries, ...more] });

const NAMES = keysOf(OPERATIONS);
const turns = operationsOf(fc.constant('wait'));

/** The weight of operations that come together. It is 0 unless all of them are possible. */
const weightOf = (names: OperationName[], setting: Setting) =>
  names.reduce((all, name) => all * (isPossible(name, setting) ? (OPERATIONS[name].weights[setting.role] ?? 0) : 0), 1);

/** A fault that obstructs work is left out of these, since by itself it would mostly have nothing to act on. */
const unobstructed = (setting: Setting) =>
  operations(setting, Object.fromEntries(NAMES.flatMap((name) => (OPERATIONS[name].obstructs ? [[name, 0]] : []))));

function plain(setting: Setting): fc.Arbitrary<Episode> {
  return fc.tuple(several(unobstructed(setting), [3, 2]), turns).map(([burst, wait]) => adding(...burst, wait));
}

/**
 * Generates a fault of the platform with work that it obstructs, in a fleet that is fitted to that work. The episode
 * waits until the fault has had an effect, which with production timers can take many minutes. Where time is cheap it
 * then often outlasts the controller's timers.
 */
function obstructed(setting: Setting): fc.Arbitrary<Episode> {
  const pairs = NAMES.flatMap((fault) =>
    (OPERATIONS[fault].obstructs ?? []).map((work): [[OperationName, Work], number] => [
      [fault, work],
      weightOf([fault, WORK[work].name], setting),
    ]),
  );
  const wait = setting.cheapTime ? fc.oneof(turns, fc.constant(HORIZON)) : turns;
  const prelude = fc.array(unobstructed(setting), { maxLength: 1 });
  return weighted(pairs).chain(([fault, work]) => {
    const { name, amounts, fit = (same: PoolDraft) => same } = WORK[work];
    return fc
      .tuple(prelude, operationsOf(fc.constant(fault)), fc.constantFrom(...amounts), wait)
      .map(([before, opening, amount, after]): Episode => {
        return ({ pools, entries }) => {
          const first = fit(pools[0] as PoolDraft, entries.length > 0);
          const target = work === 'idle' ? first.machines.length - 1 : 0;
          const more = [...before, opening, { name, target, amount }, EFFECT, after];
          return { pools: pools.with(0, first), entries: [...entries, ...more] };
        };
      });
  });
}

/** Generates an operation, a wait, and the operation that undoes the first, which by itself would have no effect. */
function undone(setting: Setting): fc.Arbitrary<Episode>[] {
  const pairs = NAMES.flatMap((last) =>
    (OPERATIONS[last].undoes ?? []).map((first): [[OperationName, OperationName], number] => [
      [first, last],
      weightOf([first, last], setting),
    ]),
  );
  if (pairs.every(([, weight]) => weight === 0)) return [];
  const parts = fc.tuple(weighted(pairs), below(12), below(4), turns);
  return [
    parts.map(([[first, last], target, amount, wait]) =>
      adding({ name: first, target, amount }, wait, { name: last, target, amount }, wait),
    ),
  ];
}

const episodes = (setting: Setting): fc.Arbitrary<Episode> =>
  fc.oneof(plain(setting), { arbitrary: obstructed(setting), weight: 2 }, ...undone(setting));

/** An episode's faults mostly end before the next, or they would keep the controller from its work. */
const laterEpisodes = (setting: Setting): fc.Arbitrary<Episode> =>
  fc.tuple(fc.constantFrom([HEAL], [HEAL], [HEAL], []), episodes(setting)).map(
    ([ending, episode]) =>
      (schedule) =>
        episode(adding(...ending)(schedule)),
  );

/**
 * Generates scenarios: schedules of operations only, with no fault on any of the controller's requests. Most have
 * several episodes, since starting and settling make up much of the cost of a run.
 */
export function scenarios(setting: Setting): fc.Arbitrary<Schedule> {
  const later = several(laterEpisodes(setting), setting.cheapTime ? [2, 1] : [1]);
  return fc
    .tuple(several(pool, [5, 1]), episodes(setting), fc.oneof(fc.constant([]), { arbitrary: later, weight: 3 }))
    .map(([pools, first, rest]) => rest.reduce((schedule, add) => add(schedule), first({ pools, entries: [] })));
}

/** Generates the schedule with one more episode. */
export const lengthened = (schedule: Schedule, setting: Setting): fc.Arbitrary<Schedule> =>
  laterEpisodes(setting).map((add) => add(schedule));
