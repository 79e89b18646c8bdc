import type { Action } from './action.ts';
import type { Situation } from './dialect.ts';
import { addFinalizer, holds } from './finalizer.ts';
import { machinesOf, type Pool } from './pool.ts';
import { reportStatus } from './report-status.ts';
import { scale } from './scale.ts';
import { shield } from './shield.ts';

/**
 * What to do about one pool, most urgent first. Only the first action is taken before this is asked again, so each
 * line may assume that those above it have nothing left to do. No progress is kept in memory: a restart loses nothing.
 */
export function* decide(pool: Pool, situation: Situation): Iterable<Action> {
  const { dialect } = situation;
  for (const machine of machinesOf(pool)) {
    if (!machine.deleting && !holds(machine, dialect.finalizer)) yield addFinalizer(machine, dialect.finalizer);
    yield* dialect.lifecycle(machine, situation);
  }
  yield* shield(pool, situation);
  yield* dialect.upkeep?.(pool, situation) ?? [];
  yield* scale(pool, situation);
  yield* reportStatus(pool, situation);
}
