import type { Action, Collection, View } from './action.ts';
import type { Node, Resource } from './kubernetes/resource.ts';
import type { Parts } from './parts.ts';
import type { Machine, Pool, Scalable, Strategy, Template } from './pool.ts';

/** All that one decision may depend on. */
export interface Situation {
  view: View;
  pools: Pool[];
  now: number;
  dialect: Dialect;
  parts: Parts;
}

/** What differs between platforms: the names of things, and how a Machine becomes a running computer. */
export interface Dialect {
  /** The collections to watch besides Nodes and Pods: an API version and a plural for each. */
  collections: Partial<Record<Collection, [apiVersion: string, plural: string]>>;
  finalizer: string;
  /** The prefix of the annotations `revision`, `desired-replicas` and `max-replicas` on a set. */
  annotationPrefix: string;
  /** The annotation that records that this controller, and not an operator, turned off scale-down for a Node. */
  shieldOwner: string;
  /** The status field that counts the newest set's machines. */
  updatedField: string;

  strategy(deployment: Scalable): Strategy;
  /** The part of a template that can change only by replacing machines. */
  identity(template: Template): string;
  condition(machine: Resource, node: Node | undefined): Pick<Machine, 'marked' | 'healthy' | 'preserved'>;
  drainTimeoutMs(machine: Resource): number | undefined;

  /** The fields of a new set's spec besides replicas, selector and template. */
  setSpec(pool: Pool): object;
  /** The labels of a new set or Machine besides those of the template. */
  labels(pool: Pool, set: string): Record<string, string>;
  machineSpec(template: Template, name: string): object;

  /** Moves one machine along, from its creation to the removal of its finalizer. */
  lifecycle(machine: Machine, situation: Situation): Iterable<Action>;
  /** Removes machines for reasons other than size. */
  upkeep?(pool: Pool, situation: Situation): Iterable<Action>;
  /** The time at which this machine's next timeout ends, so that the controller can wake for it. */
  deadline?(machine: Machine, parts: Parts): number | undefined;
}
