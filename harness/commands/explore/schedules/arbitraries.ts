import fc from 'fast-check';
import { REQUEST_NAMES, type RequestName } from '../../../model/request-names.ts';
import { isPossible, OPERATIONS, type OperationName } from './operations.ts';
import { REQUEST_FAULTS, type RequestFaultName } from './request-faults.ts';
import type { Operation, PoolDraft, RequestFault, Schedule, ScheduleEntry } from './schedule.ts';
import type { Setting } from './setting.ts';

export const keysOf = <K extends string>(table: Record<K, unknown>) => Object.keys(table) as K[];

/** Generates integers below `count` uniformly, whereas `fc.nat` favours the extremes. They still shrink towards 0. */
export const below = (count: number) => fc.constantFrom(...Array.from({ length: count }, (_, index) => index));

export function weighted<T>(choices: [T, number | undefined][]): fc.Arbitrary<T> {
  return fc.oneof(...choices.map(([value, weight = 0]) => ({ arbitrary: fc.constant(value), weight })));
}

/** Generates non-empty lists, with these weights for their lengths. */
export function several<T>(item: fc.Arbitrary<T>, weights: number[]): fc.Arbitrary<T[]> {
  const lengths = weighted(weights.map((weight, index) => [index + 1, weight]));
  return lengths.chain((length) => fc.array(item, { minLength: length, maxLength: length }));
}

export const operationsOf = (name: fc.Arbitrary<OperationName>): fc.Arbitrary<Operation> =>
  fc.record({ name, target: below(12), amount: below(4) });

export const pool: fc.Arbitrary<PoolDraft> = fc.record({
  // Larger pools are favoured, since a controller then has machines to remove, and a choice among them.
  machines: several(fc.constantFrom('pinned', 'idle', 'movable'), [1, 3, 5, 5, 2]),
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
  const possible = keysOf(OPERATIONS).filter((name) => isPossible(name, setting));
  return operationsOf(
    weighted(possible.map((name) => [name, favoured[name] ?? OPERATIONS[name].weights[setting.role]])),
  );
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
