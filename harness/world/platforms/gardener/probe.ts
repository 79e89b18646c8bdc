import type { Scalable } from '../../../../fakes/gardener/objects.ts';
import type { Collection } from '../../../../fakes/kubernetes/object-cache.ts';
import { probeStatus } from '../machine-api.ts';

/**
 * A generation that the controller has yet to observe is already a question that it must answer. To write a probe
 * on top would give the write that it is busy with a conflict, on some runs and not on others.
 */
export async function probe(collections: Collection<Scalable>[]): Promise<() => boolean> {
  const observed = ({ metadata, status }: Scalable) => status?.observedGeneration === metadata.generation;
  const caughtUp = () => collections.every((collection) => [...collection.all()].every(observed));
  return caughtUp() ? probeStatus(collections) : caughtUp;
}
