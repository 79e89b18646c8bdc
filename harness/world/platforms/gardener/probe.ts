import type { Scalable } from '../../../../fakes/gardener/objects.ts';
import type { Collection } from '../../../../fakes/kubernetes/object-cache.ts';
import { probeStatus } from '../machine-api.ts';

/**
 * Probes the deployments and sets, unless one has a generation that the controller has yet to observe. Observing that
 * is proof enough of a turn, and a probe would make the controller's write in progress conflict on some runs only.
 */
export async function probe(collections: Collection<Scalable>[]): Promise<() => boolean> {
  const observed = ({ metadata, status }: Scalable) => status?.observedGeneration === metadata.generation;
  const caughtUp = () => collections.every((collection) => [...collection.all()].every(observed));
  return caughtUp() ? probeStatus(collections) : caughtUp;
}
