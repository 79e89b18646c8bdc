import type { ApiCall, ApiServer, KubeObject } from './api.ts';
import { groupOf, type Target } from './target.ts';

export interface Kind {
  apiVersion: string;
  kind: string;
  resource: string;
  clusterWide?: boolean;
}

export type Draft = { metadata: KubeObject['metadata'] } & Record<string, unknown>;

/** The request behind a change. It tells, for example, whether a pod was evicted or deleted. */
export interface Write extends Pick<Target, 'verb' | 'subresource'> {
  /** The grace period that a delete or an eviction asked for. It is absent if the request left that to the pod. */
  gracePeriodSeconds?: number;
}

/** The objects of one kind. A write to an object that has gone does nothing; any other refusal throws. */
export interface Collection<T extends KubeObject = KubeObject> {
  readonly kind: Kind;
  /** Absent for a cluster-wide kind. */
  readonly namespace: string | undefined;
  get(name: string): T | undefined;
  all(): IterableIterator<T>;
  create(draft: Draft): Promise<T>;
  /** Applies a JSON merge patch. */
  patch(name: string, patch: object, subresource?: string): Promise<void>;
  /** Posts to a subresource, such as a binding. Says whether the server agreed. */
  post(name: string, subresource: string, body: object): Promise<boolean>;
  delete(name: string, options?: { gracePeriodSeconds: number }): Promise<void>;
  /** Reports every change. `current` is absent for an object that has gone, and `previous` for a new one. */
  subscribe(listener: (current: T | undefined, previous: T | undefined, name: string, write: Write) => void): void;
}

/**
 * An exact copy of the objects in one namespace, and of the Nodes. It uses no watch, because a watch delivers changes
 * late. Every write is either made through the cache or reported to `absorb`, so each change and its author are known
 * before the next change starts. That holds on a real server as well as on the fake.
 */
export interface ObjectCache {
  readonly namespace: string;
  of<T extends KubeObject = KubeObject>(kind: Kind): Collection<T>;
  /** The collection that a request is aimed at, if that kind is cached. */
  find(target: Pick<Target, 'group' | 'resource'>): Collection | undefined;
  /** Reads again the objects that somebody has written without going through the cache. */
  absorb(target: Target & Write, createdName?: string): Promise<void>;
}

type Listener = Parameters<Collection['subscribe']>[0];
type CachedCollection = Collection & {
  refresh(name: string, write: Write): Promise<void>;
  relist(write: Write): Promise<void>;
};

export function createObjectCache(api: Pick<ApiServer, 'call'>, namespace: string): ObjectCache {
  const collections = new Map<string, CachedCollection>();
  const find = ({ group, resource }: Pick<Target, 'group' | 'resource'>) => collections.get(`${group}/${resource}`);
  return {
    namespace,
    of<T extends KubeObject>(kind: Kind) {
      const key = `${groupOf(kind.apiVersion)}/${kind.resource}`;
      if (!collections.has(key)) collections.set(key, cacheKind(api, namespace, kind));
      return collections.get(key) as unknown as Collection<T>;
    },
    find,
    async absorb(target, createdName) {
      const name = target.name ?? createdName;
      await (name === undefined ? find(target)?.relist(target) : find(target)?.refresh(name, target));
    },
  };
}

function cacheKind(api: Pick<ApiServer, 'call'>, namespace: string, kind: Kind): CachedCollection {
  const objects = new Map<string, KubeObject>();
  const listeners: Listener[] = [];
  const root = kind.apiVersion.includes('/') ? '/apis' : '/api';
  const base = `${root}/${kind.apiVersion}${kind.clusterWide ? '' : `/namespaces/${namespace}`}/${kind.resource}`;

  async function send(call: ApiCall, tolerated = [404]): Promise<KubeObject | undefined> {
    const { status, body } = await api.call(call);
    if (status < 300) return body as KubeObject;
    if (tolerated.includes(status)) return undefined;
    throw new Error(`${call.method} ${call.path} got ${status}: ${(body as { message?: string })?.message}`);
  }

  function store(name: string, current: KubeObject | undefined, write: Write) {
    const previous = objects.get(name);
    if (previous?.metadata.resourceVersion === current?.metadata.resourceVersion) return;
    if (current) objects.set(name, current);
    else objects.delete(name);
    for (const listener of listeners) listener(current, previous, name, write);
  }

  const refresh = async (name: string, write: Write) =>
    store(name, await send({ method: 'GET', path: `${base}/${name}` }), write);

  return {
    kind,
    namespace: kind.clusterWide ? undefined : namespace,
    get: (name) => objects.get(name),
    all: () => objects.values(),
    async create(draft) {
      const body = { apiVersion: kind.apiVersion, kind: kind.kind, ...draft };
      const created = (await send({ method: 'POST', path: base, body }, [])) as KubeObject;
      store(created.metadata.name, created, { verb: 'create' });
      return created;
    },
    async patch(name, body, subresource) {
      const path = `${base}/${name}${subresource ? `/${subresource}` : ''}`;
      const patched = await send({ method: 'PATCH', path, contentType: 'application/merge-patch+json', body });
      // The reply to a patch that drops the last finalizer still shows the object.
      if (patched?.kind !== kind.kind || patched.metadata.deletionTimestamp)
        await refresh(name, { verb: 'patch', subresource });
      else store(name, patched, { verb: 'patch', subresource });
    },
    async post(name, subresource, body) {
      const reply = await send({ method: 'POST', path: `${base}/${name}/${subresource}`, body }, [404, 409, 429]);
      await refresh(name, { verb: 'create', subresource });
      return reply !== undefined;
    },
    async delete(name, options) {
      const body = options && { apiVersion: 'v1', kind: 'DeleteOptions', ...options };
      await send({ method: 'DELETE', path: `${base}/${name}`, body });
      await refresh(name, { verb: 'delete', ...options });
    },
    subscribe: (listener) => void listeners.push(listener),
    refresh,
    async relist(write) {
      const items = ((await send({ method: 'GET', path: base }))?.items ?? []) as KubeObject[];
      for (const name of new Set([...objects.keys(), ...items.map((item) => item.metadata.name)]))
        await refresh(name, write);
    },
  };
}
