import type { KubeObject, OwnerReference } from './api.ts';

/** The `ownerReferences` that a controller gives to what it makes for this object. */
export function ownedBy({ apiVersion, kind, metadata }: KubeObject): OwnerReference[] {
  return [
    { apiVersion, kind, name: metadata.name, uid: `${metadata.uid}`, controller: true, blockOwnerDeletion: true },
  ];
}

export const holds = ({ metadata }: KubeObject, finalizer: string) => metadata.finalizers?.includes(finalizer) ?? false;

/** A merge patch for the object's metadata. */
export function withFinalizer({ metadata }: KubeObject, finalizer: string, present: boolean) {
  const others = metadata.finalizers?.filter((name) => name !== finalizer) ?? [];
  return { finalizers: present ? [...others, finalizer] : others };
}
