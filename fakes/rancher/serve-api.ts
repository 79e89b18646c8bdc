import type { Client, ReadRequest } from '../buffered.ts';
import type { ApiServer, KubeObject } from '../kubernetes/api.ts';
import type { ObjectCache } from '../kubernetes/object-cache.ts';
import { parseTarget, type Target } from '../kubernetes/target.ts';
import { UNMODELLED_HEADER } from '../unmodelled.ts';
import { CLUSTERS, type ProvisioningCluster } from './provisioning-cluster.ts';
import { refusalOfPools } from './refusal-of-pools.ts';

const PROXY_PREFIX = /^\/k8s\/(clusters|proxy)\/local(?=\/|$)/;

export function withoutProxyPrefix(url: URL): URL {
  if (!PROXY_PREFIX.test(url.pathname)) return url;
  return Object.assign(new URL(url), { pathname: url.pathname.replace(PROXY_PREFIX, '') });
}

/** Answers an authenticated request to the management cluster, and shows the object cache what it has written. */
export async function serveApi(
  api: Required<ApiServer>,
  objectCache: ObjectCache,
  request: ReadRequest,
  client: Client,
): Promise<Response> {
  const url = withoutProxyPrefix(request.url);
  const { method } = request;
  const send = (to: URL) => api.answer({ ...request, url: to }, client);
  const target = parseTarget(method, url);
  const clusters = objectCache.of<ProvisioningCluster>(CLUSTERS);
  const aimedAt = target && objectCache.find(target);
  const writesCluster = aimedAt === clusters && ['create', 'update', 'patch'].includes(`${target?.verb}`);
  const refusal = writesCluster && (await refusalOfPools(url, send, clusters.get(target?.name ?? '')));
  const response = refusal || (await send(url));
  if (response.status === 404 && !aimedAt && isRanchers(url, target)) {
    response.headers.set(UNMODELLED_HEADER, `${method} ${url.pathname}`);
  }
  if (target && method !== 'GET' && response.ok) {
    const created = target.verb === 'create' ? ((await response.clone().json()) as KubeObject) : undefined;
    await objectCache.absorb(target, created?.metadata?.name);
  }
  return response;
}

/** Rancher's own APIs, its proxies to other clusters, and the groups of its many custom resources. */
function isRanchers(url: URL, target: Target | undefined): boolean {
  return target ? /(cattle\.io|cluster\.x-k8s\.io)$/.test(target.group) : !/^\/apis?(\/|$)/.test(url.pathname);
}
