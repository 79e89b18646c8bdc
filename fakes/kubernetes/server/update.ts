import type { KubeObject } from '../api.ts';
import { normalise } from './create.ts';
import { checkPreconditions, isHeld } from './delete.ts';
import { withValue } from './json.ts';
import { erase, type Operation, save } from './operation.ts';
import type { ResourceType } from './resource-type.ts';
import { NAMESPACES } from './state.ts';
import { conflict, invalid, invalidValue } from './status.ts';
import { validate } from './validate.ts';

const STALE = 'the object has been modified; please apply your changes to the latest version and try again';

/** A PUT: unlike in a patch, the body's uid is a precondition. */
export function replace(operation: Operation, current: KubeObject, given: KubeObject): KubeObject {
  const { type, name } = operation;
  checkPreconditions(operation, current, { uid: given.metadata.uid });
  if (type.needsVersion && !given.metadata.resourceVersion) {
    const cause = invalidValue('metadata.resourceVersion', 0, 'must be specified for an update');
    throw invalid({ group: type.group, kind: type.resource }, name, [cause]);
  }
  return update(operation, current, given);
}

export function update(operation: Operation, current: KubeObject, given: KubeObject): KubeObject {
  const { type, name } = operation;
  const old = current.metadata;
  const { resourceVersion } = given.metadata;
  if (resourceVersion && resourceVersion !== old.resourceVersion) throw conflict(type, name, STALE);

  const wanted = writablePart(operation, current, given);
  const metadata = {
    ...wanted.metadata,
    uid: wanted.metadata.uid ?? old.uid,
    resourceVersion: old.resourceVersion,
    generation: old.generation,
    creationTimestamp: old.creationTimestamp,
    deletionTimestamp: old.deletionTimestamp ?? wanted.metadata.deletionTimestamp,
    deletionGracePeriodSeconds: wanted.metadata.deletionGracePeriodSeconds ?? old.deletionGracePeriodSeconds,
  };
  let next = normalise(type, { ...wanted, metadata }, current);
  validate(type, next, current);
  if (startsGeneration(operation, current, next))
    next = withValue(next, 'metadata.generation', (old.generation ?? 0) + 1);

  if (old.deletionTimestamp && !old.deletionGracePeriodSeconds && !isHeld(type, next)) {
    // The write that removes the last finalizer is never stored, so watchers see the object deleted with it still on.
    erase(operation, current);
    return next;
  }
  return next === current ? current : save(operation, next);
}

function writablePart({ type, subresource }: Operation, current: KubeObject, given: KubeObject): KubeObject {
  if (subresource === 'status')
    return { ...current, metadata: statusMetadata(type, current, given), status: given.status };
  const wanted = type.status ? { ...given, status: current.status } : given;
  return type === NAMESPACES && subresource !== 'finalize' ? { ...wanted, spec: current.spec } : wanted;
}

/** The metadata after a write to `status`. For built-in kinds, such a write may change most of the metadata too. */
function statusMetadata(type: ResourceType, { metadata: old }: KubeObject, { metadata }: KubeObject) {
  if (type.custom) return old;
  if (type.kind === 'Pod') return { ...metadata, ownerReferences: old.ownerReferences, deletionTimestamp: undefined };
  return type.kind === 'Deployment' ? { ...metadata, labels: old.labels } : metadata;
}

function startsGeneration({ type, subresource }: Operation, current: KubeObject, next: KubeObject): boolean {
  if (!type.generation || subresource === 'status') return false;
  if (type.custom)
    return Object.keys({ ...current, ...next }).some((key) => key !== 'metadata' && current[key] !== next[key]);
  // A Deployment's annotations are copied to its ReplicaSets, so its controller must notice them.
  return (
    current.spec !== next.spec ||
    (type.kind === 'Deployment' && current.metadata.annotations !== next.metadata.annotations)
  );
}
