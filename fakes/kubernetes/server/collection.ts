import type { KubeObject } from '../api.ts';
import { textAt } from './json.ts';

/** One write. For a delete, `object` is the last state, stamped with the revision of the delete. */
export interface Change {
  revision: number;
  object: KubeObject;
  before: KubeObject | undefined;
  deleted: boolean;
}

export interface Listener {
  onChange(change: Change): void;
  /** The resource is no longer served as it was. */
  onEnd(): void;
}

export const keyOf = ({ namespace, name }: { namespace?: string; name: string }) =>
  namespace ? `${namespace}/${name}` : name;

const byKey = ([a]: [string, unknown], [b]: [string, unknown]) => (a < b ? -1 : 1);
const inOrder = (objects: Iterable<[string, KubeObject]>) => [...objects].sort(byKey).map(([, object]) => object);

const SNAPSHOTS_KEPT = 8;

/** The objects of one resource, and their recent past. A write costs the same however many there are. */
export class Collection {
  readonly listeners = new Set<Listener>();
  #objects = new Map<string, KubeObject>();
  #sorted = true;
  readonly #byNode = new Map<string, Map<string, KubeObject>>();
  readonly #snapshots = new Map<number, readonly KubeObject[]>();
  /** The latest changes, in a ring buffer. Once it is full, `#oldest` is the next slot to be overwritten. */
  readonly #history: Change[] = [];
  readonly #historySize: number;
  #oldest = 0;
  #horizon = 0;
  #latest = 0;

  constructor(historySize: number) {
    this.#historySize = historySize;
  }

  /** The earliest revision that can still be listed or watched from. */
  get horizon(): number {
    return this.#horizon;
  }

  get(key: string): KubeObject | undefined {
    return this.#objects.get(key);
  }

  apply(change: Change): void {
    const key = keyOf(change.object.metadata);
    if (change.deleted) this.#objects.delete(key);
    else this.#objects.set(key, change.object);
    if (!change.before) this.#sorted = false;
    this.#index(key, change);
    this.#remember(change);
    for (const listener of this.listeners) listener.onChange(change);
  }

  changesAfter(revision: number): Change[] {
    const changes: Change[] = [];
    const { length } = this.#history;
    for (let age = 1; age <= length; age++) {
      const change = this.#history[(this.#oldest + length - age) % length];
      if (!change || change.revision <= revision) break;
      changes.push(change);
    }
    return changes.reverse();
  }

  /** The objects as they were at a revision, in key order. With `nodeName`, those of other nodes may be left out. */
  at(revision: number, nodeName?: string): readonly KubeObject[] {
    if (nodeName !== undefined && revision >= this.#latest) return inOrder(this.#byNode.get(nodeName) ?? []);
    const snapshot = this.#snapshots.get(revision) ?? this.#snapshot(revision);
    this.#snapshots.set(revision, snapshot);
    const [first = revision] = this.#snapshots.keys();
    if (this.#snapshots.size > SNAPSHOTS_KEPT) this.#snapshots.delete(first);
    return snapshot;
  }

  #snapshot(revision: number): KubeObject[] {
    // The map is kept sorted, so that the next sort has only the newly added objects to place.
    if (!this.#sorted) this.#objects = new Map([...this.#objects].sort(byKey));
    this.#sorted = true;
    if (revision >= this.#latest) return [...this.#objects.values()];
    const past = new Map(this.#objects);
    for (const { object, before } of this.changesAfter(revision).reverse()) {
      if (before) past.set(keyOf(object.metadata), before);
      else past.delete(keyOf(object.metadata));
    }
    return inOrder(past);
  }

  #index(key: string, { object, before, deleted }: Change): void {
    const left = textAt(before, 'spec.nodeName');
    this.#byNode.get(left)?.delete(key);
    if (this.#byNode.get(left)?.size === 0) this.#byNode.delete(left);
    if (deleted) return;
    const node = textAt(object, 'spec.nodeName');
    this.#byNode.set(node, (this.#byNode.get(node) ?? new Map<string, KubeObject>()).set(key, object));
  }

  #remember(change: Change): void {
    this.#latest = change.revision;
    if (this.#history.length < this.#historySize) {
      this.#history.push(change);
      return;
    }
    this.#horizon = (this.#history[this.#oldest] ?? change).revision;
    this.#history[this.#oldest] = change;
    this.#oldest = (this.#oldest + 1) % this.#historySize;
  }
}
