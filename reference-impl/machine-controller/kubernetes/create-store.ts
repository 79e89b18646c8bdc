import type { Resource } from './resource.ts';
import type { List } from './start-informer.ts';

/** The newest that is known of one collection, whether it came from the watch, a fresh list or the reply to a write. */
export interface Store {
  synced(): boolean;
  items(): Resource[];
  listed(list: List): void;
  written(object: Resource): void;
  gone(object: Resource): void;
}

const version = ({ metadata }: List | Resource) => Number(metadata.resourceVersion);

/** Lays the controller's own writes over the watch's cache. A watch can lag, and unseen writes would be repeated. */
export function createStore(cached: () => List | undefined): Store {
  let newest: List | undefined;
  const written = new Map<string, Resource>();
  const gone = new Set<string>();

  function listed(list: List | undefined) {
    if (!list || (newest && version(list) <= version(newest))) return;
    newest = list;
    for (const [uid, object] of written) if (version(object) <= version(list)) written.delete(uid);
    for (const uid of gone) {
      if (!written.has(uid) && !list.items.some(({ metadata }) => metadata.uid === uid)) gone.delete(uid);
    }
  }

  return {
    synced() {
      listed(cached());
      return newest !== undefined;
    },
    items() {
      listed(cached());
      const unchanged = newest?.items.filter(({ metadata }) => !written.has(metadata.uid)) ?? [];
      return [...unchanged, ...written.values()].filter(({ metadata }) => !gone.has(metadata.uid));
    },
    listed,
    written(object) {
      if (!newest || version(object) > version(newest)) written.set(object.metadata.uid, object);
    },
    gone: ({ metadata }) => void gone.add(metadata.uid),
  };
}
