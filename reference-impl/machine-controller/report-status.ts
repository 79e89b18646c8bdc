import type { Action, Collection } from './action.ts';
import type { Situation } from './dialect.ts';
import { isAvailable, isLive, type Machine, machinesOf, type Pool, type Scalable, setsOf } from './pool.ts';

function* report(collection: Collection, object: Scalable, machines: Machine[], more = {}): Iterable<Action> {
  const available = machines.filter(isAvailable).length;
  const status = {
    observedGeneration: object.metadata.generation,
    replicas: machines.filter(isLive).length,
    readyReplicas: available,
    availableReplicas: available,
    preservedFailedReplicas: machines.filter((machine) => machine.preserved).length,
    ...more,
  };
  // Servers and other clients leave zeros out.
  const changes = Object.entries(status).filter(([field, value]) => (object.status?.[field] ?? 0) !== value);
  if (changes.length === 0) return;
  const body = { status: { replicas: status.replicas, ...Object.fromEntries(changes) } };
  yield { verb: 'patch-status', collection, object, body, why: 'report status' };
}

/** Comes last, so that `observedGeneration` tells others that there is nothing left to do about what was seen. */
export function* reportStatus(pool: Pool, { dialect }: Situation): Iterable<Action> {
  for (const set of setsOf(pool)) yield* report('sets', set.object, set.machines);
  const updated = pool.newest?.machines.filter(isLive).length ?? 0;
  yield* report('deployments', pool.object, machinesOf(pool), { [dialect.updatedField]: updated });
}
