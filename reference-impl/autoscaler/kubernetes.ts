// Requests are plain HTTP, and only types come from the client library. Loading it would take most of a start, and
// its typed replies drop the fields that it does not know, which a read followed by a PUT would then erase.
import type { V1APIGroupList, V1ConfigMap, V1Node, V1Pod, V1PodDisruptionBudget } from '@kubernetes/client-node';
import type { Environment } from '../environment.ts';
import { send, unlessMissing } from './send.ts';

export interface CustomObject {
  metadata: {
    name: string;
    uid: string;
    resourceVersion: string;
    creationTimestamp: string;
    deletionTimestamp?: string;
    labels?: Record<string, string | undefined>;
    annotations?: Record<string, string | undefined>;
    ownerReferences?: { kind: string; name: string }[];
  };
}

export interface Collection<T> {
  list(labelSelector: string): Promise<T[]>;
  read(name: string): Promise<T | undefined>;
  /** Fails with 409 unless the object still has the `resourceVersion` that it was read with. */
  replace(object: T): Promise<void>;
  delete(object: T): Promise<void>;
}

interface Page {
  items: unknown[];
  metadata?: { continue?: string };
}

const PAGE_SIZE = 500;

export type Kubernetes = ReturnType<typeof connectKubernetes>;

/** Copies an object with some annotations changed. `undefined` removes one. */
export function annotated<T extends CustomObject>(object: T, changes: Record<string, string | undefined>): T {
  return { ...object, metadata: { ...object.metadata, annotations: { ...object.metadata.annotations, ...changes } } };
}

export function connectKubernetes(environment: Environment, { server, token } = environment.cluster) {
  const lastPages = new Map<string, { text: string; page: Page }[]>();

  function exchange(method: string, path: string, body?: object): Promise<string> {
    const headers = {
      accept: 'application/json',
      ...(body && { 'content-type': 'application/json' }),
      ...(token && { authorization: `Bearer ${token}` }),
    };
    const url = server.replace(/\/$/, '') + path;
    return send(environment, url, { method, headers, body: body && JSON.stringify(body) });
  }

  const call = async <T>(method: string, path: string, body?: object): Promise<T> =>
    JSON.parse(await exchange(method, path, body));

  /**
   * Returns every page or fails, because a node whose pods are on a missing page would look empty. Most loops find the
   * cluster as it was, so a page that reads as it did last time is not parsed again. Callers must not change the items.
   */
  async function list<T>(path: string, query: Record<string, string>): Promise<T[]> {
    const key = `${path}?${new URLSearchParams(query)}`;
    const pages: { text: string; page: Page }[] = [];
    let next: string | undefined;
    do {
      const text = await exchange(
        'GET',
        `${path}?${new URLSearchParams({ ...(next && { continue: next }), ...query })}`,
      );
      const last = lastPages.get(key)?.shift();
      const read = last?.text === text ? last : { text, page: JSON.parse(text) as Page };
      pages.push(read);
      next = read.page.metadata?.continue;
    } while (next);
    lastPages.set(key, pages);
    return pages.flatMap(({ page }) => page.items as T[]);
  }

  function collection<T extends CustomObject>(apiVersion: string, namespace: string, plural: string): Collection<T> {
    const path = `/apis/${apiVersion}/namespaces/${namespace}/${plural}`;
    return {
      list: (labelSelector) => list(path, { labelSelector }),
      read: (name) => unlessMissing(call<T>('GET', `${path}/${name}`)),
      replace: (object) => call('PUT', `${path}/${object.metadata.name}`, object),
      delete: ({ metadata: { name, uid } }) => call('DELETE', `${path}/${name}`, { preconditions: { uid } }),
    };
  }

  const configMaps = (namespace: string) => `/api/v1/namespaces/${namespace}/configmaps`;

  return {
    call,
    list,
    collection,
    listNodes: () => list<V1Node>('/api/v1/nodes', { limit: `${PAGE_SIZE}` }),
    listPods: () => list<V1Pod>('/api/v1/pods', { limit: `${PAGE_SIZE}` }),
    listBudgets: () => list<V1PodDisruptionBudget>('/apis/policy/v1/poddisruptionbudgets', { limit: `${PAGE_SIZE}` }),
    replaceNode: (name: string, node: V1Node) =>
      call<V1Node>('PUT', `/api/v1/nodes/${name}`, { apiVersion: 'v1', kind: 'Node', ...node }),
    evict: (namespace: string, name: string) =>
      call<void>('POST', `/api/v1/namespaces/${namespace}/pods/${name}/eviction`, {
        apiVersion: 'policy/v1',
        kind: 'Eviction',
        metadata: { name, namespace },
      }),
    readConfigMap: (namespace: string, name: string) =>
      unlessMissing(call<V1ConfigMap>('GET', `${configMaps(namespace)}/${name}`)),
    createConfigMap: (namespace: string, name: string, data: Record<string, string>) =>
      call<void>('POST', configMaps(namespace), { apiVersion: 'v1', data, kind: 'ConfigMap', metadata: { name } }),
    deleteConfigMap: (namespace: string, name: string) => call<void>('DELETE', `${configMaps(namespace)}/${name}`),
    async preferredVersion(group: string): Promise<string> {
      const { groups } = await call<V1APIGroupList>('GET', '/apis');
      const preferred = groups.find(({ name }) => name === group)?.preferredVersion;
      if (!preferred) throw new Error(`${server} does not serve ${group}; install its CRDs`);
      return `${group}/${preferred.version}`;
    },
  };
}
