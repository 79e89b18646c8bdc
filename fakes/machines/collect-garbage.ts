import type { KubeObject } from '../kubernetes/api.ts';
import { holds, withFinalizer } from '../kubernetes/metadata.ts';
import type { Collection } from '../kubernetes/object-cache.ts';
import type { PlatformTasks } from '../platform-tasks.ts';
import { deleteAll, indexByOwner, isDeleting } from './ownership.ts';
import { reconciler, type Work } from './reconciler.ts';

const ORPHAN = 'orphan';
const FOREGROUND = 'foregroundDeletion';

/**
 * Plays Kubernetes's garbage collector for a chain of kinds in which each owns the next, such as deployments, sets and
 * machines. It follows all three propagation policies of a delete.
 */
export function collectGarbage(platformTasks: PlatformTasks, chain: Collection[]): void {
  for (const [index, owners] of chain.entries()) collect(platformTasks, owners, chain[index + 1]);
}

function collect(platformTasks: PlatformTasks, owners: Collection, dependents: Collection | undefined) {
  const dependentsOf = dependents ? indexByOwner(dependents) : () => [];
  /** The owners that are being deleted or have gone, by uid. A name would not do, since it can be used again. */
  const leaving = new Map<string, KubeObject | 'gone'>();
  const remove = async ({ metadata }: KubeObject) => dependents?.delete(metadata.name);
  const drop = (owner: KubeObject, finalizer: string) =>
    owners.patch(owner.metadata.name, { metadata: withFinalizer(owner, finalizer, false) });

  async function orphan(owner: KubeObject) {
    for (const { metadata } of dependentsOf(owner.metadata.uid)) {
      const ownerReferences = metadata.ownerReferences?.filter(({ uid }) => uid !== owner.metadata.uid);
      await dependents?.patch(metadata.name, { metadata: { ownerReferences } });
    }
    await drop(owner, ORPHAN);
  }

  function next(uid: string): Work | undefined {
    const owner = leaving.get(uid);
    if (!owner) return undefined;
    if (owner === 'gone') return deleteAll(dependentsOf(uid), remove);
    if (holds(owner, ORPHAN)) return () => orphan(owner);
    if (!holds(owner, FOREGROUND)) return undefined;
    return dependentsOf(uid).length > 0 ? deleteAll(dependentsOf(uid), remove) : () => drop(owner, FOREGROUND);
  }

  const schedule = reconciler({ platformTasks, id: `garbage/${owners.kind.resource}`, next });
  const look = (uid: string) => next(uid) && schedule(uid);
  owners.subscribe((owner, previous) => {
    if (owner && !isDeleting(owner)) return;
    const uid = `${(owner ?? previous)?.metadata.uid}`;
    leaving.set(uid, owner ?? 'gone');
    look(uid);
  });
  dependents?.subscribe((dependent, previous) => {
    for (const { uid } of (dependent ?? previous)?.metadata.ownerReferences ?? []) look(uid);
  });
}
