import { type Action, annotate, POOL } from '../action.ts';
import type { Situation } from '../dialect.ts';
import { annotation } from '../kubernetes/resource.ts';
import { isLive, type Machine, machinesOf, type Pool } from '../pool.ts';
import { deleteMachine } from '../scale.ts';

/** Gardener's autoscaler lists its victims here, as `name` or `name~time`, in the write that lowers the pool. */
const TRIGGER = 'node.machine.sapcloud.io/trigger-deletion-by-mcm';

/** Named machines are deleted whatever the pool's size is by now, since the autoscaler has cordoned them for good. */
export function namedForDeletion(pool: Pool): Machine[] {
  const entries = annotation(pool.object, TRIGGER)?.split(',') ?? [];
  const names = entries.map((entry) => entry.split('~')[0]);
  return machinesOf(pool).filter((machine) => isLive(machine) && names.includes(machine.name));
}

export function* deleteNamed(pool: Pool, { parts }: Situation): Iterable<Action> {
  for (const machine of parts.namedForDeletion(pool)) yield deleteMachine(machine, 'named');
  if (namedForDeletion(pool).length === 0) {
    yield* annotate('deployments', pool.object, { [TRIGGER]: null }, 'clear the list of victims', POOL);
  }
}
