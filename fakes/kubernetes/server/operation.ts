import type { KubeObject } from '../api.ts';
import type { Verb } from '../target.ts';
import { keyOf } from './collection.ts';
import type { ResourceType } from './resource-type.ts';
import { collectionOf, commit, type State } from './state.ts';
import { notFound } from './status.ts';

/** A request for a resource, resolved against one server. */
export interface Operation {
  state: State;
  verb: Verb;
  type: ResourceType;
  namespace: string | undefined;
  /** Empty when the request is for the collection. */
  name: string;
  subresource?: string;
  query: URLSearchParams;
  dryRun: boolean;
}

const converted = new WeakMap<KubeObject, Map<string, KubeObject>>();

/** The versions of a custom resource differ in `apiVersion` alone, as with the conversion strategy `None`. */
export function servedAs({ apiVersion }: ResourceType, object: KubeObject): KubeObject {
  if (object.apiVersion === apiVersion) return object;
  const versions = converted.get(object) ?? new Map<string, KubeObject>();
  const version = versions.get(apiVersion) ?? { ...object, apiVersion };
  converted.set(object, versions.set(apiVersion, version));
  return version;
}

export function find(operation: Pick<Operation, 'state' | 'type' | 'namespace' | 'name'>): KubeObject | undefined {
  const object = collectionOf(operation.state, operation.type).get(keyOf(operation));
  return object && servedAs(operation.type, object);
}

export function read(operation: Operation): KubeObject {
  const object = find(operation);
  if (!object) throw notFound(operation.type, operation.name);
  return object;
}

export const save = ({ state, type, dryRun }: Operation, object: KubeObject) =>
  dryRun ? object : commit(state, type, object);

export const erase = ({ state, type, dryRun }: Operation, object: KubeObject) =>
  dryRun ? object : commit(state, type, object, true);
