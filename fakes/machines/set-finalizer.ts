import type { KubeObject } from '../kubernetes/api.ts';
import { holds, withFinalizer } from '../kubernetes/metadata.ts';
import type { Collection } from '../kubernetes/object-cache.ts';
import type { Work } from './reconciler.ts';

/** The write that adds or removes a finalizer. Nothing, if the object is already as it should be. */
export function setFinalizer(
  objects: Collection,
  object: KubeObject,
  finalizer: string,
  present: boolean,
): Work | undefined {
  if (holds(object, finalizer) === present) return undefined;
  return () => objects.patch(object.metadata.name, { metadata: withFinalizer(object, finalizer, present) });
}
