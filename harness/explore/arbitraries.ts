import fc from 'fast-check';
import { REQUEST_NAMES, type RequestName } from '../gateway/call.ts';
import { ACTS, type ActKind, type ActName } from './acts.ts';
import { MISHAPS, type MishapName } from './mishaps.ts';
import type { Act, Aim, Move, PoolDraft, Schedule, Setting } from './schedule.ts';

const keysOf = <K extends string>(table: Record<K, unknown>) => Object.keys(table) as K[];

/** Even, where `fc.nat` favours its ends. It shrinks towards 0 all the same. */
const below = (count: number) => fc.constantFrom(...Array.from({ length: count }, (_, index) => index));

export function weighted<T>(choices: [T, number | undefined][]): fc.Arbitrary<T> {
  return fc.oneof(...choices.map(([value, weight = 0]) => ({ arbitrary: fc.constant(value), weight })));
}

/** Lists of one item or more, with these weights for their lengths. Short ones cost less, and find most. */
function several<T>(item: fc.Arbitrary<T>, weights: number[]): fc.Arbitrary<T[]> {
  const lengths = weighted(weights.map((weight, index) => [index + 1, weight]));
  return lengths.chain((length) => fc.array(item, { minLength: length, maxLength: length }));
}

const actsOf = (act: fc.Arbitrary<ActName>): fc.Arbitrary<Act> =>
  fc.record({ act, target: below(12), amount: below(4) });

const pool: fc.Arbitrary<PoolDraft> = fc.record({
  machines: fc.array(fc.constantFrom('pinned', 'idle', 'movable'), { minLength: 1, maxLength: 5, size: 'max' }),
  min: fc.oneof(fc.constant(0), below(4)),
  headroom: below(4),
  strategy: below(4),
  policy: below(4),
  preserveMax: below(3),
  protected: fc.oneof({ arbitrary: fc.constant(false), weight: 3 }, fc.boolean()),
});

/** The acts that suit a setting, with some drawn more often than usual. */
export function acts({ role, features }: Setting, favoured: Partial<Record<ActName, number>> = {}): fc.Arbitrary<Act> {
  const isPossible = ({ needs }: ActKind) => !needs || features.includes(needs);
  const possible = keysOf(ACTS).filter((name) => isPossible(ACTS[name]));
  return actsOf(weighted(possible.map((name) => [name, favoured[name] ?? ACTS[name].weights[role]])));
}

export const WAIT: Act = { act: 'wait', target: 0, amount: 0 };

/** Schedules that leave the controller's requests alone: bursts of acts, each followed by a wait. */
export function scenes(setting: Setting): fc.Arbitrary<Schedule> {
  const burst = fc.tuple(fc.array(acts(setting), { minLength: 1, maxLength: 3 }), actsOf(fc.constant('wait')));
  return fc.record({
    pools: several(pool, [5, 1]),
    moves: several(burst, [3, 4, 1]).map((bursts) => bursts.flat(2)),
  });
}

const anyAct = actsOf(fc.noShrink(fc.constantFrom(...keysOf(ACTS))));

const anyAim: fc.Arbitrary<Aim> = fc.record({
  mishap: fc.noShrink(fc.constantFrom(...keysOf<MishapName>(MISHAPS))),
  request: fc.noShrink(fc.constantFrom(...keysOf<RequestName>(REQUEST_NAMES))),
  skip: fc.nat(),
  meanwhile: fc.array(anyAct),
});

/** Every schedule there is. Nothing is drawn from it: it knows how to shrink one, however that was made. */
export const anySchedule: fc.Arbitrary<Schedule> = fc.record({
  pools: fc.array(pool, { minLength: 1, maxLength: 2 }),
  moves: fc.array<Move>(fc.oneof(anyAct, anyAim)),
});
