import { type Random, randomUuid, seededRandom } from '../../random.ts';
import { type Clock, timestamp } from '../../time/clock.ts';
import type { KubeObject } from '../api.ts';
import { Collection, keyOf } from './collection.ts';
import { BUILT_IN } from './kinds/built-in.ts';
import { typesDefinedBy } from './kinds/definition.ts';
import { SYSTEM_NAMESPACES } from './kinds/namespace.ts';
import type { ResourceType } from './resource-type.ts';
import { qualified } from './status.ts';

export interface Limits {
  /** Changes remembered for each resource. A watch or a paged list that starts further back gets 410. */
  history: number;
  /** A watch is ended when its reader is more than this many events behind, not counting those it began with. */
  backlog: number;
}

export interface State {
  clock: Clock;
  random: Random;
  /** Dry runs draw from this, so that they do not change the names and uids of the objects created after them. */
  dryRunRandom: Random;
  limits: Limits;
  /** The resourceVersion of the latest write to any resource. */
  revision: number;
  /** By the name that a definition of the resource would have. All versions of a resource share one. */
  collections: Map<string, Collection>;
  /** By the name of their definition. */
  customTypes: Map<string, ResourceType[]>;
}

export function createState(clock: Clock, random: Random, limits?: Partial<Limits>): State {
  const state: State = {
    clock,
    random,
    dryRunRandom: seededRandom(-1),
    limits: { history: 10_000, backlog: 100_000, ...limits },
    revision: 0,
    collections: new Map(),
    customTypes: new Map(),
  };
  for (const name of SYSTEM_NAMESPACES) {
    const labels = { 'kubernetes.io/metadata.name': name };
    const metadata = { name, uid: randomUuid(random), creationTimestamp: timestamp(clock.now()), labels };
    const rest = { spec: { finalizers: ['kubernetes'] }, status: { phase: 'Active' } };
    commit(state, NAMESPACES, { apiVersion: 'v1', kind: 'Namespace', metadata, ...rest });
  }
  return state;
}

const BUILT_IN_BY_NAME = new Map(BUILT_IN.map((type) => [qualified(type.resource, type.group), type]));

function builtIn(name: string): ResourceType {
  const type = BUILT_IN_BY_NAME.get(name);
  if (!type) throw new Error(`${name} is not built in`);
  return type;
}

export const NAMESPACES = builtIn('namespaces');
export const PODS = builtIn('pods');
export const BUDGETS = builtIn('poddisruptionbudgets.policy');
export const DEFINITIONS = builtIn('customresourcedefinitions.apiextensions.k8s.io');

export function findType(state: State, group: string, version: string, resource: string): ResourceType | undefined {
  const name = qualified(resource, group);
  const matches = (type?: ResourceType) => type?.version === version && type.group === group;
  const type = BUILT_IN_BY_NAME.get(name);
  return matches(type) ? type : state.customTypes.get(name)?.find(matches);
}

export const servedTypes = (state: State) => [...BUILT_IN, ...[...state.customTypes.values()].flat()];

export function collectionOf(state: State, { group, resource }: ResourceType): Collection {
  const name = qualified(resource, group);
  const collection = state.collections.get(name) ?? new Collection(state.limits.history);
  state.collections.set(name, collection);
  return collection;
}

/** Stores an object, or its deletion, under the next revision. Every change goes through here. */
export function commit(state: State, type: ResourceType, next: KubeObject, deleted = false): KubeObject {
  const collection = collectionOf(state, type);
  const revision = ++state.revision;
  const object: KubeObject = { ...next, metadata: { ...next.metadata, resourceVersion: String(revision) } };
  const before = collection.get(keyOf(object.metadata));
  collection.apply({ revision, object, before, deleted });
  if (type === DEFINITIONS && (deleted || before?.spec !== object.spec)) redefine(state, object, deleted);
  return object;
}

function redefine(state: State, definition: KubeObject, deleted: boolean): void {
  const { name } = definition.metadata;
  const [type] = state.customTypes.get(name) ?? [];
  if (deleted) state.customTypes.delete(name);
  else state.customTypes.set(name, typesDefinedBy(definition));
  if (!type) return;
  const collection = collectionOf(state, type);
  if (deleted) for (const object of collection.at(state.revision)) commit(state, type, object, true);
  for (const listener of collection.listeners) listener.onEnd();
}
