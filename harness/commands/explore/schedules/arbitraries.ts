import fc from 'fast-check';
import { REQUEST_NAMES, type RequestName } from '../../../model/request-names.ts';
import { isPossible, OPERATIONS, type OperationName } from './operations.ts';
import { REQUEST_FAULTS, type RequestFaultName } from './request-faults.ts';
import type { Operation, PoolDraft, RequestFault, Schedule, ScheduleEntry } from './schedule.ts';
import type { Setting } from './setting.ts';

const keysOf = <K extends string>(table: Record<K, unknown>) => Object.keys(table) as K[];

/** Generates integers below `count` uniformly, whereas `fc.nat` favours the extremes. They still shrink towards 0. */
const below = (count: number) => fc.constantFrom(...Array.from({ length: count }, (_, index) => index));

export function weighted<T>(choices: [T, number | undefined][]): fc.Arbitrary<T> {
  return fc.oneof(...choices.map(([value, weight = 0]) => ({ arbitrary: fc.constant(value), weight })));
}

/** Generates non-empty lists, with these weights for their lengths. */
function several<T>(item: fc.Arbitrary<T>, weights: number[]): fc.Arbitrary<T[]> {
  const lengths = weighted(weights.map((weight, index) => [index + 1, weight]));
  return lengths.chain((length) => fc.array(item, { minLength: length, maxLength: length }));
}

const operationsOf = (name: fc.Arbitrary<OperationName>): fc.Arbitrary<Operation> =>
  fc.record({ name, target: below(12), amount: below(4) });

const pool: fc.Arbitrary<PoolDraft> = fc.record({
  // Larger pools are favoured, since a controller then has machines to remove, and a choice among them.
  machines: several(fc.constantFrom('pinned', 'idle', 'movable'), [1, 2, 4, 5, 5]),
  min: fc.oneof(fc.constant(0), below(4)),
  headroom: below(4),
  strategy: below(4),
  policy: below(4),
  preserveMax: below(3),
  protected: fc.oneof(fc.constant(false), fc.boolean()),
  pods: fc.oneof(fc.constant(0), below(4)),
});

/** Generates the operations that are possible in a setting. `favoured` replaces the usual weights of some. */
export function operations(
  setting: Setting,
  favoured: Partial<Record<OperationName, number>> = {},
): fc.Arbitrary<Operation> {
  const possible = keysOf(OPERATIONS).filter((name) => name !== 'wait' && isPossible(name, setting));
  return operationsOf(
    weighted(possible.map((name) => [name, favoured[name] ?? OPERATIONS[name].weights[setting.role]])),
  );
}

const isPossiblePair = (pair: OperationName[], setting: Setting) => pair.every((name) => isPossible(name, setting));

/** Generates one of the pairs that are possible. Both of its operations have the same target. */
function pairOf(pairs: OperationName[][], setting: Setting): fc.Arbitrary<Operation[]> {
  const weightOf = (pair: OperationName[]) =>
    pair.reduce((all, name) => all * (OPERATIONS[name].weights[setting.role] ?? 0), 1);
  const names = weighted(pairs.filter((pair) => isPossiblePair(pair, setting)).map((pair) => [pair, weightOf(pair)]));
  return fc
    .tuple(names, below(12), below(4), below(4))
    .map(([pair, target, ...amounts]) => pair.map((name, index) => ({ name, target, amount: amounts[index] ?? 0 })));
}

/**
 * Generates a fault together with an operation whose work it obstructs, since a fault that affects no work tests
 * nothing.
 */
function obstructed(setting: Setting): fc.Arbitrary<Operation[]> {
  const pairs = keysOf(OPERATIONS).flatMap((fault) => OPERATIONS[fault].obstructs?.map((work) => [fault, work]) ?? []);
  return pairOf(pairs, setting);
}

export const WAIT: Operation = { name: 'wait', target: 0, amount: 0 };

export const HEAL: Operation = { name: 'heal', target: 0, amount: 0 };

const turns = operationsOf(fc.constant('wait'));
const HORIZON: Operation = { name: 'time', target: 0, amount: 3 };

const thenWait = (burst: fc.Arbitrary<Operation[]>, wait = turns) =>
  fc.tuple(burst, wait).map((entries) => entries.flat());

/** Generates the wait that follows a fault. It often outlasts the controller's timers, where that costs little. */
function outlasting({ cheapTime }: Setting): fc.Arbitrary<Operation> {
  return cheapTime ? fc.oneof(turns, { arbitrary: fc.constant(HORIZON), weight: 2 }) : turns;
}

/** Generates an operation, a wait, and the operation that undoes the first, which by itself would have no effect. */
function undone(setting: Setting): fc.Arbitrary<Operation[]>[] {
  const pairs = keysOf(OPERATIONS).flatMap((last) => OPERATIONS[last].undoes?.map((first) => [first, last]) ?? []);
  if (!pairs.some((pair) => isPossiblePair(pair, setting))) return [];
  return [
    thenWait(pairOf(pairs, setting).chain(([first, last]) => turns.map((wait) => [first, wait, last] as Operation[]))),
  ];
}

/** Generates a few operations that belong together, followed by a wait in which the controller deals with them. */
export function episodes(setting: Setting): fc.Arbitrary<Operation[]> {
  const prelude = fc.array(operations(setting), { maxLength: 1 });
  const faulty = thenWait(
    fc.tuple(prelude, obstructed(setting)).map((entries) => entries.flat()),
    outlasting(setting),
  );
  const plain = thenWait(several(operations(setting), [3, 2]));
  return fc.oneof(plain, { arbitrary: faulty, weight: 2 }, ...undone(setting));
}

/**
 * Generates scenarios: schedules of operations only, with no fault on any of the controller's requests. Where time is
 * cheap they have more episodes, since starting and settling then make up much of the cost of a run. An episode's faults
 * mostly end with it, or they would keep the controller from the work of the next.
 */
export function scenarios(setting: Setting): fc.Arbitrary<Schedule> {
  const episode = fc.tuple(fc.constantFrom([HEAL], [HEAL], []), episodes(setting)).map((parts) => parts.flat());
  const entries = several(episode, setting.cheapTime ? [1, 3, 3] : [3, 4]).map((all) => all.flat());
  return fc.record({ pools: several(pool, [5, 1]), entries: entries.map((all) => all.slice(all[0] === HEAL ? 1 : 0)) });
}

const anyOperation = operationsOf(fc.noShrink(fc.constantFrom(...keysOf(OPERATIONS))));

const anyRequestFault: fc.Arbitrary<RequestFault> = fc.record({
  fault: fc.noShrink(fc.constantFrom(...keysOf<RequestFaultName>(REQUEST_FAULTS))),
  request: fc.noShrink(fc.constantFrom(...keysOf<RequestName>(REQUEST_NAMES))),
  skip: fc.nat(),
  meanwhile: fc.array(anyOperation),
});

/** Describes every possible schedule. The search generates nothing from it, but uses it to shrink any schedule. */
export const anySchedule: fc.Arbitrary<Schedule> = fc.record({
  pools: fc.array(pool, { minLength: 1, maxLength: 2 }),
  entries: fc.array<ScheduleEntry>(fc.oneof(anyOperation, anyRequestFault)),
});
