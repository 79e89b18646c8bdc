// Only the client's request builders are imported. Its index takes twice as long to load, and its typed replies
// drop the fields that it does not know, which a read followed by a PUT would then erase.
import type { V1APIGroupList, V1ConfigMap, V1Node, V1Pod } from '@kubernetes/client-node';
import { ApisApiRequestFactory } from '@kubernetes/client-node/dist/gen/apis/ApisApi.js';
import { CoreV1ApiRequestFactory } from '@kubernetes/client-node/dist/gen/apis/CoreV1Api.js';
import { CustomObjectsApiRequestFactory } from '@kubernetes/client-node/dist/gen/apis/CustomObjectsApi.js';
import { createConfiguration } from '@kubernetes/client-node/dist/gen/configuration.js';
import type { RequestContext } from '@kubernetes/client-node/dist/gen/http/http.js';
import { ServerConfiguration } from '@kubernetes/client-node/dist/gen/servers.js';
import type { Environment } from '../environment.ts';
import { send, unlessMissing } from './send.ts';

export interface CustomObject {
  metadata: {
    name: string;
    uid: string;
    resourceVersion: string;
    deletionTimestamp?: string;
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

const PAGE_SIZE = 500;

export type Kubernetes = ReturnType<typeof connectKubernetes>;

/** Copies an object with some annotations changed. `undefined` removes one. */
export function annotated<T extends CustomObject>(object: T, changes: Record<string, string | undefined>): T {
  return { ...object, metadata: { ...object.metadata, annotations: { ...object.metadata.annotations, ...changes } } };
}

export function connectKubernetes(environment: Environment, { server, token } = environment.cluster) {
  const configuration = createConfiguration({ baseServer: new ServerConfiguration(server.replace(/\/$/, ''), {}) });
  const apis = new ApisApiRequestFactory(configuration);
  const core = new CoreV1ApiRequestFactory(configuration);
  const custom = new CustomObjectsApiRequestFactory(configuration);
  const _ = undefined;

  async function call<T>(built: Promise<RequestContext>, verbatim?: object): Promise<T> {
    const request = await built;
    const body = await send(environment, request.getUrl(), {
      method: request.getHttpMethod(),
      headers: { ...request.getHeaders(), ...(token ? { authorization: `Bearer ${token}` } : {}) },
      body: verbatim ? JSON.stringify(verbatim) : (request.getBody() as string | undefined),
    });
    return JSON.parse(body);
  }

  /** All pages or an error: part of a list must never pass for the whole. */
  async function list<T>(page: (next?: string) => Promise<RequestContext>): Promise<T[]> {
    const pages: T[][] = [];
    let next: string | undefined;
    do {
      const reply = await call<{ items: T[]; metadata?: { continue?: string } }>(page(next));
      pages.push(reply.items);
      next = reply.metadata?.continue;
    } while (next);
    return pages.flat();
  }

  function collection<T extends CustomObject>(apiVersion: string, namespace: string, plural: string): Collection<T> {
    const [group = '', version = ''] = apiVersion.split('/');
    const at = [group, version, namespace, plural] as const;
    return {
      list: (selector) => list((next) => custom.listNamespacedCustomObject(...at, _, _, next, _, selector)),
      read: (name) => unlessMissing(call<T>(custom.getNamespacedCustomObject(...at, name))),
      replace: (object) => call(custom.replaceNamespacedCustomObject(...at, object.metadata.name, object)),
      delete: ({ metadata: { name, uid } }) =>
        call(custom.deleteNamespacedCustomObject(...at, name, _, _, _, _, { preconditions: { uid } })),
    };
  }

  return {
    collection,
    listNodes: () => list<V1Node>((next) => core.listNode(_, _, next, _, _, PAGE_SIZE)),
    listPods: () => list<V1Pod>((next) => core.listPodForAllNamespaces(_, next, _, _, PAGE_SIZE)),
    replaceNode: (name: string, node: V1Node) =>
      call<V1Node>(core.replaceNode(name, {}), { apiVersion: 'v1', kind: 'Node', ...node }),
    evict: (namespace: string, name: string) =>
      call<void>(
        core.createNamespacedPodEviction(name, namespace, {
          apiVersion: 'policy/v1',
          kind: 'Eviction',
          metadata: { namespace, name },
        }),
      ),
    readConfigMap: (namespace: string, name: string) =>
      unlessMissing(call<V1ConfigMap>(core.readNamespacedConfigMap(name, namespace))),
    createConfigMap: (namespace: string, name: string, data: Record<string, string>) =>
      call<void>(
        core.createNamespacedConfigMap(namespace, { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data }),
      ),
    deleteConfigMap: (namespace: string, name: string) => call<void>(core.deleteNamespacedConfigMap(name, namespace)),
    async preferredVersion(group: string): Promise<string> {
      const { groups } = await call<V1APIGroupList>(apis.getAPIVersions());
      const preferred = groups.find(({ name }) => name === group)?.preferredVersion;
      if (!preferred) throw new Error(`${server} does not serve ${group}; install its CRDs`);
      return `${group}/${preferred.version}`;
    },
  };
}
