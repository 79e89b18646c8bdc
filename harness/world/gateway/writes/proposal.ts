import jsonPatch, { type Operation } from 'fast-json-patch';
import type { KubeObject } from '../../../../fakes/kubernetes/api.ts';
import { mergePatch } from '../../../../fakes/kubernetes/merge-patch.ts';
import {
  type Fields,
  isRecord,
  listAt,
  numberAt,
  recordAt,
  textAt,
  withValue,
} from '../../../../fakes/kubernetes/server/json.ts';
import { strategicMerge } from '../../../../fakes/kubernetes/server/strategic-merge.ts';
import { isDelete, type Target } from '../../../../fakes/kubernetes/target.ts';
import type { Call } from '../call.ts';
import { bodyOf, isApply } from './request-body.ts';

/**
 * Returns the object as a create, an update or a patch would leave it, whatever the encoding. It returns nothing for
 * a delete, for a write to the status, and for a request that the server will refuse anyway.
 */
export function proposalOf(target: Target, call: Call, current: KubeObject | undefined): KubeObject | undefined {
  const { verb, subresource } = target;
  if (isDelete(target) || (subresource !== undefined && subresource !== 'scale')) return undefined;
  const creates = verb === 'create' || (isApply(call) && subresource === undefined);
  if (!current && !creates) return undefined;
  const written = (object: Fields) => (verb === 'patch' ? patched(object, call) : bodyOf(call));
  try {
    if (current && subresource === 'scale') {
      const scale = written({ metadata: current.metadata, spec: { replicas: numberAt(current, 'spec.replicas') } });
      // A Scale leaves out a count of zero.
      return isRecord(scale) ? withValue(current, 'spec.replicas', numberAt(scale, 'spec.replicas') ?? 0) : undefined;
    }
    const object = written(current ?? {});
    return isRecord(object) && isRecord(object.metadata) ? (object as KubeObject) : undefined;
  } catch {
    return undefined;
  }
}

function patched(object: Fields, call: Call): unknown {
  const patch = bodyOf(call);
  if (Array.isArray(patch)) return jsonPatch.applyPatch(object, patch.map(asTheServerReadsIt), true, false).newDocument;
  if (!isRecord(patch)) return undefined;
  if (call.headers.get('content-type')?.includes('strategic')) return strategicMerge(object, patch);
  return mergePatch(isApply(call) ? withoutAppliedFields(object, call) : object, patch);
}

/** The API server lets `replace` add a key that is missing. Only in a list do the two operations differ. */
function asTheServerReadsIt(step: Operation): Operation {
  return step.op === 'replace' && !/\/\d+$/.test(step.path) ? { ...step, op: 'add' } : step;
}

/**
 * A server-side apply removes each field that its manager applied before and now leaves out, unless another manager
 * owns the field too. So a mark can be withdrawn by an apply that does not mention it.
 */
function withoutAppliedFields(object: Fields, { url }: Call): Fields {
  const isSender = (entry: unknown) =>
    textAt(entry, 'manager') === url.searchParams.get('fieldManager') && textAt(entry, 'operation') === 'Apply';
  const entries = listAt(object, 'metadata.managedFields');
  const fieldsOf = (owners: unknown[]) =>
    owners.reduce((all, entry) => mergePatch(all, recordAt(entry, 'fieldsV1')), {});
  return without(object, fieldsOf(entries.filter(isSender)), fieldsOf(entries.filter((entry) => !isSender(entry))));
}

function without(object: Fields, owned: unknown, shared: unknown): Fields {
  const below = (fields: unknown, key: string) => (isRecord(fields) ? fields[`f:${key}`] : undefined);
  const entries = Object.entries(object).flatMap(([key, value]) => {
    if (!below(owned, key)) return [[key, value]];
    if (isRecord(value)) return [[key, without(value, below(owned, key), below(shared, key))]];
    return below(shared, key) ? [[key, value]] : [];
  });
  return Object.fromEntries(entries);
}
