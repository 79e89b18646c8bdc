import type { Cloud } from '../cloud/cloud.ts';
import { everyRequest } from '../every-request.ts';
import type { KubeObject } from '../kubernetes/api.ts';
import { createKubernetes } from '../kubernetes/create-kubernetes.ts';
import { looseDefinition } from '../kubernetes/definition.ts';
import { type Collection, createObjectCache, type Kind } from '../kubernetes/object-cache.ts';
import { parseTarget, type Target } from '../kubernetes/target.ts';
import { clusterApiForm, DEPLOYMENT_LABEL } from '../machines/cluster-api-form.ts';
import { runMachines } from '../machines/run-machines.ts';
import { type HttpHandler, http } from '../msw/index.ts';
import type { PlatformTasks } from '../platform-tasks.ts';
import type { Random } from '../random.ts';
import type { Clock } from '../time/clock.ts';
import { UNMODELLED_HEADER } from '../unmodelled.ts';
import { authenticates, mustAuthenticate } from './authenticate.ts';
import { machinePool, type ProvisioningCluster, type RancherPool } from './provisioning-cluster.ts';
import { reconcilePools } from './reconcile-pools.ts';
import { refusalOfPools } from './refusal-of-pools.ts';

interface RancherOptions {
  clock: Clock;
  random: Random;
  platformTasks: PlatformTasks;
  /** Holds the servers. Each machine pool becomes one of its groups. */
  cloud: Cloud;
  token: string;
  nodeName?(machine: string): string;
}

export interface Rancher {
  /** The management cluster's API, on any origin: at the root, and under `/k8s/clusters/local`. */
  handlers: HttpHandler[];
  clusters: Collection<ProvisioningCluster>;
  machines: Collection;
  /** Adds a machine pool or changes one, as an operator would. */
  setPool(pool: RancherPool): Promise<void>;
}

export const CLUSTER_NAME = 'demo';
export const CLUSTER_NAMESPACE = 'fleet-default';
export const POOL_NAME_LABEL = 'rke.cattle.io/rke-machine-pool-name';

const CLUSTERS: Kind = { apiVersion: 'provisioning.cattle.io/v1', kind: 'Cluster', resource: 'clusters' };
const MACHINES: Kind = { apiVersion: 'cluster.x-k8s.io/v1beta1', kind: 'Machine', resource: 'machines' };
const PROXY_PREFIX = /^\/k8s\/(clusters|proxy)\/local(?=\/|$)/;

export async function createRancher(options: RancherOptions): Promise<Rancher> {
  const { platformTasks, cloud, token, nodeName = (machine) => machine } = options;
  const api = createKubernetes(options);
  const namespace = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: CLUSTER_NAMESPACE } };
  await api.call({ method: 'POST', path: '/api/v1/namespaces', body: namespace });
  for (const kind of [CLUSTERS, MACHINES]) {
    const path = '/apis/apiextensions.k8s.io/v1/customresourcedefinitions';
    await api.call({ method: 'POST', path, body: looseDefinition(kind) });
  }
  const objectCache = createObjectCache(api, CLUSTER_NAMESPACE);
  const clusters = objectCache.of<ProvisioningCluster>(CLUSTERS);
  const machines = objectCache.of(MACHINES);
  await clusters.create({ metadata: { name: CLUSTER_NAME }, spec: { rkeConfig: { machinePools: [] } } });

  clusters.subscribe((cluster, _previous, name) => {
    if (name === CLUSTER_NAME) reconcilePools(cluster, cloud);
  });

  const metadata = ({ group }: { group: string }) => machineMetadata(group);
  runMachines({
    cloud,
    machines,
    platformTasks,
    form: clusterApiForm({ clusterName: CLUSTER_NAME, metadata, nodeName }),
  });

  async function serve(request: Request): Promise<Response> {
    if (!authenticates(request, token)) return mustAuthenticate();
    const url = withoutProxyPrefix(new URL(request.url));
    const { method, headers, signal } = request;
    const body = request.body ? await request.arrayBuffer() : undefined;
    const send = (to: URL) => api.fetch(new Request(to, { method, headers, body, signal }));
    const target = parseTarget(method, url);
    const writesCluster = target?.resource === CLUSTERS.resource && ['create', 'update', 'patch'].includes(target.verb);
    const response = (writesCluster && (await refusalOfPools(url, send))) || (await send(url));
    if (response.status === 404 && isBeyondModel(url, target)) {
      response.headers.set(UNMODELLED_HEADER, `${method} ${url.pathname}`);
    }
    if (target && method !== 'GET' && response.ok) {
      const created = target.verb === 'create' ? ((await response.clone().json()) as KubeObject) : undefined;
      await objectCache.absorb(target, created?.metadata?.name);
      await platformTasks.flush();
    }
    return response;
  }

  return {
    handlers: [http.all(everyRequest, ({ request }) => serve(request))],
    clusters,
    machines,
    setPool(pool) {
      const existing = clusters.get(CLUSTER_NAME)?.spec?.rkeConfig?.machinePools ?? [];
      const machinePools = existing.some(({ name }) => name === pool.name)
        ? existing.map((entry) => (entry.name === pool.name ? machinePool(pool) : entry))
        : [...existing, machinePool(pool)];
      return clusters.patch(CLUSTER_NAME, { spec: { rkeConfig: { machinePools } } });
    },
  };
}

export function withoutProxyPrefix(url: URL): URL {
  if (!PROXY_PREFIX.test(url.pathname)) return url;
  return Object.assign(new URL(url), { pathname: url.pathname.replace(PROXY_PREFIX, '') });
}

/** Rancher's own APIs, its proxies to other clusters, and the many custom resources that it has and the fake lacks. */
function isBeyondModel(url: URL, target: Target | undefined): boolean {
  if (!target) return !/^\/apis?(\/|$)/.test(url.pathname);
  const { group, version, resource } = target;
  const served = [CLUSTERS, MACHINES].some(
    (kind) => kind.apiVersion === `${group}/${version}` && kind.resource === resource,
  );
  return !served && /(cattle\.io|cluster\.x-k8s\.io)$/.test(group);
}

/** What Rancher's MachineDeployment template gives each machine of a worker pool that does not ask for a drain. */
function machineMetadata(pool: string) {
  return {
    labels: {
      [DEPLOYMENT_LABEL]: `${CLUSTER_NAME}-${pool}`,
      [POOL_NAME_LABEL]: pool,
      'cluster.x-k8s.io/cluster-name': CLUSTER_NAME,
      'rke.cattle.io/cluster-name': CLUSTER_NAME,
      'rke.cattle.io/worker-role': 'true',
      'cattle.io/os': 'linux',
    },
    annotations: { 'machine.cluster.x-k8s.io/exclude-node-draining': 'true' },
  };
}
