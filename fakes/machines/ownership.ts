import type { KubeObject } from '../kubernetes/api.ts';
import type { Collection } from '../kubernetes/object-cache.ts';

export const isDeleting = ({ metadata }: KubeObject) => metadata.deletionTimestamp !== undefined;

/** The name of the object's owner of this kind. */
export const ownerName = (object: KubeObject | undefined, { kind }: Collection) =>
  object?.metadata.ownerReferences?.find((reference) => reference.kind === kind.kind)?.name;

/** Returns the function that finds, without a scan, the objects of this collection that have the owner with a uid. */
export function indexByOwner<T extends KubeObject>(dependents: Collection<T>): (uid: string | undefined) => T[] {
  const index = new Map<string | undefined, Map<string, T>>();
  const ownersOf = (object: T | undefined) => object?.metadata.ownerReferences?.map(({ uid }) => uid) ?? [];
  dependents.subscribe((current, previous, name) => {
    const owners = ownersOf(current);
    for (const uid of ownersOf(previous)) if (!owners.includes(uid)) index.get(uid)?.delete(name);
    for (const uid of owners) index.set(uid, (index.get(uid) ?? new Map()).set(name, current));
  });
  return (uid) => [...(index.get(uid)?.values() ?? [])];
}

/** Deletes those of the objects whose deletion has not begun. Nothing, if there is none. */
export function deleteAll<T extends KubeObject>(objects: T[], remove: (object: T) => Promise<unknown>) {
  const standing = objects.filter((object) => !isDeleting(object));
  if (standing.length === 0) return undefined;
  return async () => {
    for (const object of standing) await remove(object);
  };
}
