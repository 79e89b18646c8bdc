import { NODES } from '../../../../fakes/kubernetes/actors/objects.ts';
import { holds } from '../../../../fakes/kubernetes/metadata.ts';
import { collectGarbage } from '../../../../fakes/machines/collect-garbage.ts';
import { indexByOwner, isDeleting } from '../../../../fakes/machines/ownership.ts';
import type { Site } from './site.ts';

/** Plays the garbage collector for a NodePool's claims, and for a claim's Node. */
export function collectOwned({ nodePools, nodeClaims, objectCache, platformTasks }: Site): void {
  const nodes = objectCache.of(NODES);
  const nodesOf = indexByOwner(nodes);
  collectGarbage(platformTasks, [nodePools, nodeClaims, nodes]);

  // A Node is deleted within the very write that dooms it. As the platform's later work, a provisioner could drop a
  // running machine's Node, and its pods with it, without answering for either.
  nodeClaims.subscribe((claim, previous) => {
    if (claim && !(isDeleting(claim) && holds(claim, 'foregroundDeletion'))) return;
    for (const node of nodesOf(previous?.metadata.uid))
      if (!isDeleting(node)) platformTasks.follow(() => nodes.delete(node.metadata.name));
  });
}
