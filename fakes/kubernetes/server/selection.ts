import type { KubeObject } from '../api.ts';
import { matchesLabels, parseFieldSelector, parseLabelSelector, SelectorError } from '../selectors.ts';
import { keyOf } from './collection.ts';
import { valueAt } from './json.ts';
import type { Operation } from './operation.ts';
import { collectionOf } from './state.ts';
import { badRequest } from './status.ts';

/** The objects that a list or a watch asks for. */
export interface Selection {
  matches(object: KubeObject): boolean;
  /**
   * The objects that may match, in key order. An index narrows them where it can, and `matches` must still be applied.
   */
  candidates(revision: number): readonly KubeObject[];
}

export function selectionOf({ state, type, namespace, name, query }: Operation): Selection {
  const labels = parsed(parseLabelSelector, query.get('labelSelector'));
  const fields = parsed(parseFieldSelector, query.get('fieldSelector'));
  const unset: Record<string, string> = { 'metadata.name': '', 'metadata.namespace': '', ...type.fields };
  const unknown = fields.find(({ field }) => !Object.hasOwn(unset, field));
  if (unknown) throw badRequest(`field label not supported: ${unknown.field}`);
  const pinned = (path: string) => fields.find(({ field, equal }) => equal && field === path)?.value;
  const fieldOf = (object: KubeObject, field: string) => {
    const value = valueAt(object, field);
    return value === undefined || typeof value === 'object' ? unset[field] : String(value);
  };
  return {
    matches: (object) =>
      (!namespace || object.metadata.namespace === namespace) &&
      (!name || object.metadata.name === name) &&
      fields.every(({ field, value, equal }) => (fieldOf(object, field) === value) === equal) &&
      matchesLabels(labels, object.metadata.labels),
    candidates(revision) {
      const collection = collectionOf(state, type);
      const only = name || pinned('metadata.name');
      if (!only || revision < state.revision || (type.namespaced && !namespace)) {
        return collection.at(revision, pinned('spec.nodeName'));
      }
      const object = collection.get(keyOf({ namespace, name: only }));
      return object ? [object] : [];
    },
  };
}

function parsed<T>(parse: (text: string) => T, text: string | null): T {
  try {
    return parse(text ?? '');
  } catch (error) {
    throw error instanceof SelectorError ? badRequest(error.message) : error;
  }
}
