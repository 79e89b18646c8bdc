import type { Resource } from './kubernetes/resource.ts';

export type Collection = 'deployments' | 'sets' | 'machines' | 'nodes' | 'pods' | 'infrastructure' | 'templates';

/** What is known of the cluster. Any collection may be out of date, each by a different amount. */
export type View = <T extends Resource>(collection: Collection) => T[];

type Write =
  | { verb: 'create'; body: object }
  | { verb: 'patch' | 'patch-status'; object: Resource; body: object }
  | { verb: 'delete' | 'evict'; object: Resource };

/** One write. Decisions are pure functions that yield these; only `connect` sends them. */
export type Action = Write & {
  collection: Collection;
  /** What the write is for, as the log shows it. */
  why: string;
  /** The write cannot be taken back, so it is sent only if a fresh read of these collections still calls for it. */
  confirm?: readonly Collection[];
};

/** All that the size of a pool, and the choice of a victim, depend on. */
export const POOL: readonly Collection[] = ['deployments', 'sets', 'machines', 'nodes'];

/** Yields a patch unless the annotations are already so. A null value removes its key. */
export function* annotate(
  collection: Collection,
  object: Resource,
  annotations: Record<string, string | null>,
  why: string,
  confirm?: readonly Collection[],
): Iterable<Action> {
  if (Object.entries(annotations).every(([key, value]) => (object.metadata.annotations?.[key] ?? null) === value))
    return;
  yield { verb: 'patch', collection, object, body: { metadata: { annotations } }, why, confirm };
}
