import type { KubeObject } from '../api.ts';
import { keyOf } from './collection.ts';
import { type Operation, servedAs } from './operation.ts';
import { checkReached, integerParameter } from './query.ts';
import { selectionOf } from './selection.ts';
import { collectionOf } from './state.ts';
import { badRequest, expired, forbiddenValue, invalid } from './status.ts';

export interface List {
  apiVersion: string;
  kind: string;
  metadata: { resourceVersion: string; continue?: string; remainingItemCount?: number };
  items: KubeObject[];
}

/** Where a page begins. Every page of a list is read at the revision of the first. */
interface Position {
  revision: number;
  after: string;
}

export const invalidListOptions = (field: string, why: string) =>
  invalid({ group: 'meta.k8s.io', kind: 'ListOptions' }, '', [forbiddenValue(field, why)]);

export function list(operation: Operation): List {
  const { state, type, query } = operation;
  const selection = selectionOf(operation);
  // The real server answers resourceVersion=0 from its cache, in one piece.
  const cached = query.get('resourceVersion') === '0' && !query.get('continue');
  const limit = cached ? 0 : Math.max(integerParameter(query, 'limit') ?? 0, 0);
  const { revision, after } = positionOf(operation, limit);
  checkReached(revision, state.revision);
  if (revision < collectionOf(state, type).horizon) {
    throw expired('The resourceVersion or continue parameter is too old to give a consistent list. Start a new list.');
  }

  const objects = selection.candidates(revision);
  // The keys of one namespace lie together, and "0" is the character after "/".
  const [first, last] = operation.namespace ? [`${operation.namespace}/`, `${operation.namespace}0`] : [''];
  const end = last ? indexAfter(objects, last) : objects.length;
  const items: KubeObject[] = [];
  let index = indexAfter(objects, after || first);
  for (; index < end && (limit === 0 || items.length < limit); index++) {
    const object = objects[index];
    if (object && selection.matches(object)) items.push(servedAs(type, object));
  }

  const metadata: List['metadata'] = { resourceVersion: String(revision) };
  const final = items.at(-1);
  if (final && index < end) {
    metadata.continue = Buffer.from(`${revision}:${keyOf(final.metadata)}`).toString('base64url');
    if (!query.get('labelSelector') && !query.get('fieldSelector')) metadata.remainingItemCount = end - index;
  }
  return { apiVersion: type.apiVersion, kind: type.listKind ?? `${type.kind}List`, metadata, items };
}

function positionOf({ state, query }: Operation, limit: number): Position {
  const token = query.get('continue');
  const match = query.get('resourceVersionMatch');
  const wanted = integerParameter(query, 'resourceVersion');
  if (query.has('sendInitialEvents')) throw invalidListOptions('sendInitialEvents', 'it is forbidden for list');
  if (match && (token || !(match === 'Exact' ? wanted : match === 'NotOlderThan' && wanted !== undefined))) {
    throw invalidListOptions(
      'resourceVersionMatch',
      'it must be Exact or NotOlderThan, with a resourceVersion and no continue',
    );
  }
  if (!token) {
    const exact = match ? match === 'Exact' : limit > 0;
    return { revision: wanted && exact ? wanted : Math.max(wanted ?? 0, state.revision), after: '' };
  }
  if (wanted) throw badRequest('specifying resource version is not allowed when using continue');
  const [, revision, after] = /^(\d+):(.+)$/.exec(Buffer.from(token, 'base64url').toString()) ?? [];
  if (!after) throw badRequest('invalid continue token: continue key is not valid');
  return { revision: Number(revision), after };
}

function indexAfter(objects: readonly KubeObject[], key: string): number {
  let [low, high] = [0, objects.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    const object = objects[middle];
    if (object && keyOf(object.metadata) <= key) low = middle + 1;
    else high = middle;
  }
  return low;
}
