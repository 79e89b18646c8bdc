import type { KubeObject } from '../api.ts';
import type { Cause } from './status.ts';

/** Dotted paths to the parts of an object that its Scale shows. */
export interface ScalePaths {
  spec: string;
  status: string;
  selector?: string;
}

/** One version of one resource, and the ways in which it departs from the generic behaviour. */
export interface ResourceType {
  group: string;
  version: string;
  apiVersion: string;
  resource: string;
  kind: string;
  namespaced: boolean;
  singular?: string;
  listKind?: string;
  shortNames?: readonly string[];
  categories?: readonly string[];
  custom?: boolean;
  /** Has the status subresource, so that other writes leave the status alone. */
  status?: boolean;
  scale?: ScalePaths;
  /** Subresources beyond status and scale. */
  actions?: readonly ('binding' | 'eviction' | 'finalize')[];
  /** Counts changes in `metadata.generation`. */
  generation?: boolean;
  /** Refuses an update without a resourceVersion. */
  needsVersion?: boolean;
  createsOnUpdate?: boolean;
  /** Answers a delete with the object, not a Status. */
  returnsDeleted?: boolean;
  /** Fields that a selector may name beside name and namespace, each with the value that it has when unset. */
  fields?: Readonly<Record<string, string>>;
  /** A DNS subdomain unless stated. */
  isName?(name: string): boolean;
  /** Applied to every write. */
  defaults?(object: KubeObject): KubeObject;
  /** The status of a new object, where there is a status subresource. */
  firstStatus?(object: KubeObject, now: string): unknown;
  validate?(object: KubeObject, previous?: KubeObject): Cause[];
}

export const apiVersionOf = (group: string, version: string) => (group ? `${group}/${version}` : version);

export function subresourcesOf(type: ResourceType): string[] {
  return [...(type.actions ?? []), ...(type.scale ? ['scale'] : []), ...(type.status ? ['status'] : [])];
}
