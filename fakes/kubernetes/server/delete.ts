import { timestamp } from '../../time/clock.ts';
import type { KubeObject, ObjectMeta } from '../api.ts';
import { isRecord, listAt, numberAt, share, textAt, valueAt, withValue } from './json.ts';
import { SYSTEM_NAMESPACES } from './kinds/namespace.ts';
import { gracePeriodOf } from './kinds/pod.ts';
import { erase, type Operation, read, save } from './operation.ts';
import { integerParameter } from './query.ts';
import type { ResourceType } from './resource-type.ts';
import { NAMESPACES, PODS } from './state.ts';
import { about, badRequest, conflict, forbidden, invalid, success, unsupportedValue } from './status.ts';

interface Preconditions {
  uid?: string;
  resourceVersion?: string;
}

export interface DeleteOptions {
  preconditions: Preconditions;
  gracePeriod: number | undefined;
  propagation: string;
  dryRun: boolean;
}

const GC_FINALIZERS = new Map([
  ['Orphan', 'orphan'],
  ['Foreground', 'foregroundDeletion'],
  ['Background', undefined],
]);

const MAX_GRACE_SECONDS = 2 ** 31;

/** Options come in the body, or else in the query. */
export function deleteOptions(body: unknown, query: URLSearchParams): DeleteOptions {
  if (body != null && !isRecord(body)) throw badRequest('the body cannot be handled as DeleteOptions');
  const grace = body ? numberAt(body, 'gracePeriodSeconds') : integerParameter(query, 'gracePeriodSeconds');
  const orphan = valueAt(body, 'orphanDependents');
  const policy = body ? textAt(body, 'propagationPolicy') : (query.get('propagationPolicy') ?? '');

  return {
    preconditions: {
      uid: textAt(body, 'preconditions.uid'),
      resourceVersion: textAt(body, 'preconditions.resourceVersion'),
    },
    gracePeriod: grace !== undefined && grace < 0 ? 1 : grace,
    propagation: policy || (orphan === true ? 'Orphan' : ''),
    dryRun: listAt(body, 'dryRun').length > 0,
  };
}

/**
 * Throws 409 unless the object has the wanted uid and resourceVersion. For a delete the real server names the kind in
 * the message, and otherwise the resource, hence the last parameter.
 */
export function checkPreconditions(
  { type, name }: Operation,
  { metadata }: KubeObject,
  wanted: Preconditions,
  resource = type.resource,
): void {
  for (const field of ['uid', 'resourceVersion'] as const) {
    if (!wanted[field] || wanted[field] === metadata[field]) continue;
    const why = `the ${field} in the precondition (${wanted[field]}) does not match the one in record (${metadata[field]})`;
    throw conflict({ ...type, resource }, name, `Precondition failed: ${why}`);
  }
}

/** Whether finalizers keep an object from going. */
export function isHeld(type: ResourceType, object: KubeObject): boolean {
  return (
    Boolean(object.metadata.finalizers?.length) || (type === NAMESPACES && listAt(object, 'spec.finalizers').length > 0)
  );
}

/** Follows `Store.Delete` of k8s.io/apiserver. Returns the body of the reply. */
export function remove(request: Operation, options: DeleteOptions): unknown {
  const operation = { ...request, dryRun: request.dryRun || options.dryRun };
  const { type, name, state } = operation;
  if (type === NAMESPACES && SYSTEM_NAMESPACES.includes(name))
    throw forbidden(type, name, 'this namespace may not be deleted');
  if (options.propagation && !GC_FINALIZERS.has(options.propagation)) {
    const cause = unsupportedValue('propagationPolicy', options.propagation, GC_FINALIZERS.keys());
    throw invalid({ group: 'meta.k8s.io', kind: 'DeleteOptions' }, '', [cause]);
  }
  const current = read(operation);
  checkPreconditions(operation, current, options.preconditions, type.kind);
  const old = current.metadata;
  const waiting = old.deletionGracePeriodSeconds;
  if (waiting && (options.gracePeriod ?? waiting) >= waiting) return current;

  const metadata = {
    ...old,
    ...deadline(type, current, options.gracePeriod, state.clock.now()),
    generation: old.generation && !old.deletionTimestamp ? old.generation + 1 : old.generation,
    finalizers: finalizersFor(old, options.propagation),
  };
  const marked = { ...current, metadata };
  const next = share(current, type === NAMESPACES ? withValue(marked, 'status.phase', 'Terminating') : marked);
  if (isHeld(type, next) || metadata.deletionGracePeriodSeconds)
    return next === current ? current : save(operation, next);
  // Even a pod that goes at once is first marked, in a write of its own.
  const last = erase(operation, type === PODS && waiting !== 0 ? save(operation, next) : current);
  return type.returnsDeleted ? last : success({ details: { ...about(type, name), uid: old.uid } });
}

function deadline(type: ResourceType, object: KubeObject, requested: number | undefined, now: number) {
  const { deletionTimestamp, deletionGracePeriodSeconds: waiting } = object.metadata;
  const due = (at: number, seconds: number) => ({
    deletionTimestamp: timestamp(at),
    deletionGracePeriodSeconds: seconds,
  });
  if (!deletionTimestamp) {
    const seconds = type === PODS ? Math.min(Math.max(gracePeriodOf(object, requested), 0), MAX_GRACE_SECONDS) : 0;
    return due(now + seconds * 1000, seconds);
  }
  if (!waiting || requested === undefined) return due(Date.parse(deletionTimestamp), 0);
  // A shorter grace period counts from the first delete.
  const sooner = Date.parse(deletionTimestamp) - (waiting - requested) * 1000;
  return sooner < now ? due(now, Math.min(requested, 1)) : due(sooner, requested);
}

function finalizersFor({ finalizers = [] }: ObjectMeta, propagation: string): string[] | undefined {
  const wanted = GC_FINALIZERS.get(propagation);
  const unwanted = propagation ? [...GC_FINALIZERS.values()].filter((name) => name !== wanted) : [];
  const kept = finalizers.filter((name) => !unwanted.includes(name));
  if (wanted && !kept.includes(wanted)) kept.push(wanted);
  return kept.length > 0 ? kept : undefined;
}
