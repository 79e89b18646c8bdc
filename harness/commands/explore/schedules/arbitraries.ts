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

/**
 * Generates non-empty lists, with these weights for their lengths. Short lists are cheaper to run and find most bugs.
 */
function several<T>(item: fc.Arbitrary<T>, weights: number[]): fc.Arbitrary<T[]> {
  const lengths = weighted(weights.map((weight, index) => [index + 1, weight]));
  return lengths.chain((length) => fc.array(item, { minLength: length, maxLength: length }));
}

const operationsOf = (name: fc.Arbitrary<OperationName>): fc.Arbitrary<Operation> =>
  fc.record({ name, target: below(12), amount: below(4) });

const pool: fc.Arbitrary<PoolDraft> = fc.record({
  machines: fc.array(fc.constantFrom('pinned', 'idle', 'movable'), { minLength: 1, maxLength: 5, size: 'max' }),
  min: fc.oneof(fc.constant(0), below(4)),
  headroom: below(4),
  strategy: below(4),
  policy: below(4),
  preserveMax: below(3),
  protected: fc.oneof({ arbitrary: fc.constant(false), weight: 3 }, fc.boolean()),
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

/**
 * Generates a fault together with an operation whose work it obstructs, since a fault that affects no work tests
 * nothing.
 */
function obstructed(setting: Setting): fc.Arbitrary<Operation[]> {
  const pairs = keysOf(OPERATIONS).flatMap((fault) => OPERATIONS[fault].obstructs?.map((work) => [fault, work]) ?? []);
  const possible = pairs.filter((pair) => pair.every((name) => isPossible(name, setting)));
  const weightOf = (pair: OperationName[]) =>
    pair.reduce((all, name) => all * (OPERATIONS[name].weights[setting.role] ?? 0), 1);
  return weighted(possible.map((pair) => [pair, weightOf(pair)])).chain((pair) =>
    fc.tuple(...pair.map((name) => operationsOf(fc.constant(name)))),
  );
}

export const WAIT: Operation = { name: 'wait', target: 0, amount: 0 };

const turns = operationsOf(fc.constant('wait'));
const HORIZON: Operation = { name: 'time', target: 0, amount: 3 };

const thenWait = (burst: fc.Arbitrary<Operation[]>, wait = turns) =>
  fc.tuple(burst, wait).map((entries) => entries.flat());

/** Generates the wait that follows a fault. It often outlasts the controller's timers, where that costs little. */
function outlasting({ cheapTime }: Setting): fc.Arbitrary<Operation> {
  return cheapTime ? fc.oneof(turns, fc.constant(HORIZON)) : turns;
}

/** Generates one or two operations that happen at the same moment, followed by a wait. */
export const bursts = (setting: Setting): fc.Arbitrary<Operation[]> => thenWait(several(operations(setting), [3, 2]));

/** Generates scenarios: schedules of operations only, with no fault on any of the controller's requests. */
export function scenarios(setting: Setting): fc.Arbitrary<Schedule> {
  const prelude = fc.array(operations(setting), { maxLength: 1 });
  const faulty = thenWait(
    fc.tuple(prelude, obstructed(setting)).map((entries) => entries.flat()),
    outlasting(setting),
  );
  const plain = bursts(setting);
  const shapes = [[plain], [faulty], [faulty], [plain, plain], [plain, faulty], [faulty, plain], [faulty, plain]];
  const entries = fc.oneof(...shapes.map((shape) => fc.tuple(...shape).map((parts) => parts.flat())));
  return fc.record({ pools: several(pool, [5, 1]), entries });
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
