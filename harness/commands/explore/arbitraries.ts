import fc from 'fast-check';
import { REQUEST_NAMES, type RequestName } from '../../model/request-names.ts';
import { ACTS, type ActName } from './acts.ts';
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

function isPossible(name: ActName, { role, features }: Setting): boolean {
  const { weights, needs } = ACTS[name];
  return Boolean(weights[role]) && (!needs || features.includes(needs));
}

/** The acts that suit a setting, with some drawn more or less often than usual. */
export function acts(setting: Setting, favoured: Partial<Record<ActName, number>> = {}): fc.Arbitrary<Act> {
  const possible = keysOf(ACTS).filter((name) => isPossible(name, setting));
  return actsOf(weighted(possible.map((name) => [name, favoured[name] ?? ACTS[name].weights[setting.role]])));
}

/** A fault that no work runs into tests nothing. So most are drawn with an act whose work they get in the way of. */
function obstructed(setting: Setting): fc.Arbitrary<Act[]> {
  const pairs = keysOf(ACTS).flatMap((fault) => ACTS[fault].obstructs?.map((work) => [fault, work]) ?? []);
  const possible = pairs.filter((pair) => pair.every((name) => isPossible(name, setting)));
  const weightOf = (pair: ActName[]) => pair.reduce((all, name) => all * (ACTS[name].weights[setting.role] ?? 0), 1);
  return weighted(possible.map((pair) => [pair, weightOf(pair)])).chain((pair) =>
    fc.tuple(...pair.map((name) => actsOf(fc.constant(name)))),
  );
}

export const WAIT: Act = { act: 'wait', target: 0, amount: 0 };

const thenWait = (burst: fc.Arbitrary<Act[]>) =>
  fc.tuple(burst, actsOf(fc.constant('wait'))).map((moves) => moves.flat());

/** A few acts at one moment, and a wait. */
export const bursts = (setting: Setting): fc.Arbitrary<Act[]> => thenWait(several(acts(setting), [3, 2]));

/** Schedules that leave the controller's requests alone. */
export function scenes(setting: Setting): fc.Arbitrary<Schedule> {
  const prelude = fc.array(acts(setting), { maxLength: 1 });
  const trouble = thenWait(fc.tuple(prelude, obstructed(setting)).map((moves) => moves.flat()));
  const plain = bursts(setting);
  const plots = [[plain], [trouble], [trouble], [plain, plain], [plain, trouble], [trouble, plain], [trouble, plain]];
  const moves = fc.oneof(...plots.map((plot) => fc.tuple(...plot).map((parts) => parts.flat())));
  return fc.record({ pools: several(pool, [5, 1]), moves });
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
