import { kindsOf, type Version } from '../../../../fakes/cluster-api/objects.ts';
import type { ObjectCache } from '../../../../fakes/kubernetes/object-cache.ts';
import { textAt } from '../../../../fakes/kubernetes/server/json.ts';
import { isDeleting } from '../../../../fakes/machines/ownership.ts';

/**
 * Reports each Machine whose infrastructure is deleted while the Machine itself is not. The provider ends the server
 * without a drain, and no other takes its place.
 */
export function onLostServer(
  objectCache: ObjectCache,
  version: Version,
  listener: (machine: string, server: string) => void,
): void {
  const { machines, servers } = kindsOf(version);
  objectCache.of(servers).subscribe((current, previous, server) => {
    if (!previous || isDeleting(previous) || (current && !isDeleting(current))) return;
    for (const machine of objectCache.of(machines).all()) {
      if (!isDeleting(machine) && textAt(machine, 'spec.infrastructureRef.name') === server)
        listener(machine.metadata.name, server);
    }
  });
}
