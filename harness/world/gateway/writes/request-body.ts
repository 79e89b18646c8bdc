import type { KubeObject, ObjectMeta } from '../../../../fakes/kubernetes/api.ts';
import type { Collection } from '../../../../fakes/kubernetes/object-cache.ts';
import { readBody } from '../../../../fakes/kubernetes/read-body.ts';
import { matchesLabels, parseFieldSelector, parseLabelSelector } from '../../../../fakes/kubernetes/selectors.ts';
import { listAt, numberAt, recordAt, valueAt } from '../../../../fakes/kubernetes/server/json.ts';
import { isDelete, type Target } from '../../../../fakes/kubernetes/target.ts';
import type { Call } from '../call.ts';

/** Decodes the body of a Kubernetes request, in any encoding. It returns nothing for one that cannot be read. */
export function bodyOf({ bytes, body, headers }: Call): unknown {
  try {
    return readBody(bytes ?? Buffer.from(body), headers.get('content-type'));
  } catch {
    return undefined;
  }
}

export const isApply = ({ headers }: Call) => `${headers.get('content-type')}`.startsWith('application/apply-patch');

/** The name of the object that a request is about. A create gives it in the body, unless the server is to choose it. */
export function objectNameOf(target: Target, call: Call): string | undefined {
  if (target.verb !== 'create') return target.name;
  return target.name ?? (recordAt(bodyOf(call), 'metadata') as Partial<ObjectMeta>).name;
}

/** The names of the objects that a request is about. Deleting a collection is about each one that it selects. */
export function objectNamesOf(target: Target, call: Call, collection: Collection): string[] {
  if (target.verb !== 'deletecollection') return [objectNameOf(target, call) ?? []].flat();
  try {
    const labels = parseLabelSelector(call.url.searchParams.get('labelSelector') ?? '');
    const fields = parseFieldSelector(call.url.searchParams.get('fieldSelector') ?? '');
    const selects = (object: KubeObject) =>
      matchesLabels(labels, object.metadata.labels) &&
      fields.every(({ field, value, equal }) => (`${valueAt(object, field) ?? ''}` === value) === equal);
    return [...collection.all()].filter(selects).map(({ metadata }) => metadata.name);
  } catch {
    return [];
  }
}

/** A delete takes its options from its body if it has one, and only otherwise from its query. */
const hasOptionsInQuery = (target: Target, call: Call) => isDelete(target) && call.body === '';

function deleteOptionsOf(target: Target, call: Call): unknown {
  if (target.subresource === 'eviction') return valueAt(bodyOf(call), 'deleteOptions');
  return isDelete(target) ? bodyOf(call) : undefined;
}

/** Other subresources, such as `exec` and `proxy`, act even if the request asks for a dry run. */
const HONOUR_DRY_RUN = new Set([undefined, 'status', 'scale', 'eviction', 'binding']);

export function isDryRun(target: Target, call: Call): boolean {
  if (!HONOUR_DRY_RUN.has(target.subresource)) return false;
  const readsQuery = !isDelete(target) || hasOptionsInQuery(target, call);
  return (
    (readsQuery && call.url.searchParams.has('dryRun')) || listAt(deleteOptionsOf(target, call), 'dryRun').length > 0
  );
}

/** The grace period that a delete or an eviction asks for, if it asks for one. */
export function gracePeriodOf(target: Target, call: Call): number | undefined {
  if (!hasOptionsInQuery(target, call)) return numberAt(deleteOptionsOf(target, call), 'gracePeriodSeconds');
  const seconds = call.url.searchParams.get('gracePeriodSeconds');
  return seconds ? Number(seconds) : undefined;
}
