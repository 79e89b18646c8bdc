import type { Environment } from '../../environment.ts';
import type { Action, Collection, View } from '../action.ts';
import { type Api, ApiError } from './api.ts';
import { createStore, type Store } from './create-store.ts';
import type { Resource } from './resource.ts';
import { type List, startInformer } from './start-informer.ts';

export interface Connection {
  view: View;
  /** Whether every collection has been listed once. Until then an empty cache says nothing. */
  synced(): boolean;
  /** Reads from the server's storage, past every cache. */
  reload(collection: Collection): Promise<void>;
  /** Resolves with 'later' if a disruption budget refused an eviction. */
  perform(action: Action): Promise<'done' | 'later'>;
}

const isVersionOf =
  ({ metadata }: Resource) =>
  (other: Resource) =>
    other.metadata.uid === metadata.uid && other.metadata.resourceVersion === metadata.resourceVersion;

export function connect(
  environment: Environment,
  api: Api,
  paths: Partial<Record<Collection, string>>,
  onChange: () => void,
): Connection {
  const stores = new Map<string, Store>();
  for (const [collection, path] of Object.entries(paths)) {
    stores.set(collection, createStore(startInformer(environment, api, path, onChange)));
  }

  function send(action: Action): Promise<Resource> {
    if (action.verb === 'create') return api.send('POST', `${paths[action.collection]}`, action.body);
    const { name, namespace, uid, resourceVersion } = action.object.metadata;
    const path = `${paths[action.collection]}/${name}`;
    // A write holds only for the version that it was decided on. Nodes are exempt: each heartbeat is a new version.
    const unchanged = action.collection === 'nodes' ? { uid } : { uid, resourceVersion };
    switch (action.verb) {
      case 'delete':
        return api.send('DELETE', path, { apiVersion: 'v1', kind: 'DeleteOptions', preconditions: unchanged });
      case 'evict':
        return api.send('POST', `/api/v1/namespaces/${namespace}/pods/${name}/eviction`, {
          apiVersion: 'policy/v1',
          kind: 'Eviction',
          metadata: { name, namespace },
        });
      default: {
        const { metadata, ...rest }: { metadata?: object } = action.body;
        const body = { ...rest, metadata: { ...metadata, ...unchanged } };
        return api.send('PATCH', action.verb === 'patch' ? path : `${path}/status`, body);
      }
    }
  }

  function remember(action: Action, reply: Resource) {
    const store = stores.get(action.collection);
    if (action.verb === 'evict') return;
    const ending = action.verb === 'delete' || reply.metadata.deletionTimestamp;
    if (action.verb !== 'create' && ending && !reply.metadata?.finalizers?.length) store?.gone(action.object);
    else store?.written(reply);
  }

  async function reload(collection: Collection) {
    stores.get(collection)?.listed(await api.send<List>('GET', `${paths[collection]}`));
  }

  /** A conflict may come from a watch that is behind, so it is no use waiting for that watch to explain it. */
  async function wasOutdated(action: Action): Promise<boolean> {
    await reload(action.collection);
    return action.verb !== 'create' && !stores.get(action.collection)?.items().some(isVersionOf(action.object));
  }

  return {
    view: <T extends Resource>(collection: Collection) => (stores.get(collection)?.items() ?? []) as T[],
    synced: () => [...stores.values()].every((store) => store.synced()),
    reload,
    async perform(action) {
      try {
        remember(action, await send(action));
      } catch (error) {
        const code = error instanceof ApiError ? error.code : undefined;
        if (action.verb === 'evict' && code === 429) return 'later';
        if (code === 409 && (await wasOutdated(action))) return 'done';
        if (action.verb === 'create' || code !== 404) throw error;
        stores.get(action.collection)?.gone(action.object);
      }
      return 'done';
    },
  };
}
