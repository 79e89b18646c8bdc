import { type Action, annotate } from './action.ts';
import type { Situation } from './dialect.ts';
import { annotation } from './kubernetes/resource.ts';
import { isLive, isRollingOut, type Machine, machinesOf, type Pool } from './pool.ts';

const SCALE_DOWN_DISABLED = 'cluster-autoscaler.kubernetes.io/scale-down-disabled';

/** To shield a Node is to turn off its scale-down. Surge and preserved machines need that, because they look idle. */
export function needsShield(machine: Machine, pool: Pool): boolean {
  return machine.preserved || isRollingOut(pool);
}

/** Sets and removes the annotation. One that an operator has set is never removed. */
export function* shield(pool: Pool, { dialect: { shieldOwner }, parts }: Situation): Iterable<Action> {
  for (const machine of machinesOf(pool).filter(isLive)) {
    const { node } = machine;
    if (!node) continue;
    const needed = parts.needsShield(machine, pool);
    if (needed && annotation(node, SCALE_DOWN_DISABLED) === undefined) {
      yield* annotate('nodes', node, { [SCALE_DOWN_DISABLED]: 'true', [shieldOwner]: 'true' }, 'shield');
    } else if (!needed && annotation(node, shieldOwner)) {
      yield* annotate('nodes', node, { [SCALE_DOWN_DISABLED]: null, [shieldOwner]: null }, 'lift the shield');
    }
  }
}
