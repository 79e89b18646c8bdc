/** A small Kubernetes client. Each method returns the body of the reply, with the status as `code`. */
export function kubernetesClient(handler, headers = {}) {
  async function send(method, path, body?, type = method === 'PATCH' ? 'merge-patch+json' : 'json') {
    const init = { method, headers: { ...headers, 'content-type': `application/${type}` }, body: JSON.stringify(body) };
    const response = await handler(new Request(`http://api.invalid${path}`, init));
    return { ...(await response.json().catch(() => ({}))), code: response.status };
  }
  return {
    send,
    get: (path) => send('GET', path),
    list: async (path) => (await send('GET', path)).items ?? [],
    post: (path, body) => send('POST', path, body),
    patch: (path, body, type?) => send('PATCH', path, body, type),
    delete: (path, options?) => send('DELETE', path, options),
  };
}

const MACHINE_GROUPS = {
  'cluster-api': 'cluster.x-k8s.io',
  gardener: 'machine.sapcloud.io',
  rancher: 'cluster.x-k8s.io',
};

/** The clients of a run, and the paths of its collections. `platformApi` serves the Machines, wherever they live. */
export async function connect(link, platform) {
  const variables = link.variables('http://api.invalid');
  const namespace = variables.SCALESAFE_NAMESPACE;
  const cluster = kubernetesClient(link.cluster);
  const isRancher = platform === 'rancher';
  const platformApi = isRancher
    ? kubernetesClient(link.platform, { authorization: `Bearer ${variables.RANCHER_TOKEN}` })
    : cluster;
  const group = MACHINE_GROUPS[platform];
  const version = group && (await platformApi.get(`/apis/${group}`)).preferredVersion.groupVersion;
  const base = `/apis/${version}/namespaces/${isRancher ? variables.RANCHER_CLUSTER_NAMESPACE : namespace}`;
  return {
    cluster,
    platformApi,
    namespace,
    namespaceOf: { cluster: namespace, platformApi: isRancher ? variables.RANCHER_CLUSTER_NAMESPACE : namespace },
    version,
    nodes: '/api/v1/nodes',
    pods: `/api/v1/namespaces/${namespace}/pods`,
    deployments: `${base}/machinedeployments`,
    sets: `${base}/machinesets`,
    machines: `${base}/machines`,
    rancherCluster: `/apis/provisioning.cattle.io/v1/namespaces/${variables.RANCHER_CLUSTER_NAMESPACE}/clusters/${variables.RANCHER_CLUSTER_NAME}`,
    aws(Action, parameters, Version = '2011-01-01') {
      const body = new URLSearchParams({ Action, Version, ...parameters });
      return link.platform(new Request('http://api.invalid/', { method: 'POST', body }));
    },
    evict: (name, deleteOptions?) =>
      cluster.post(`/api/v1/namespaces/${namespace}/pods/${name}/eviction`, {
        apiVersion: 'policy/v1',
        kind: 'Eviction',
        metadata: { name },
        deleteOptions,
      }),
  };
}

/** Adds the things that an act is aimed at: a working pod on no `spared` machine, and its Node, Machine, set and pool. */
export async function aim(link, platform, spared = []) {
  const run = await connect(link, platform);
  const pods = await run.cluster.list(run.pods);
  const pod = pods.find(
    ({ spec, metadata }) =>
      spec.nodeName && !spared.includes(spec.nodeName) && metadata.ownerReferences?.[0].kind !== 'DaemonSet',
  );
  if (!pod) return undefined;
  const { metadata, spec } = await run.cluster.get(`${run.nodes}/${pod.spec.nodeName}`);
  const [machineName, poolName] = ['machine', 'pool'].map((label) => metadata.labels[`scalesafe.dev/${label}`]);
  const machine = `${run.machines}/${machineName}`;
  const machineObject = run.version && (await run.platformApi.get(machine));
  return {
    ...run,
    podName: pod.metadata.name,
    poolName,
    machineObject,
    instanceId: spec.providerID.split('/').at(-1),
    pod: `${run.pods}/${pod.metadata.name}`,
    node: `${run.nodes}/${metadata.name}`,
    machine,
    set: `${run.sets}/${machineObject?.metadata.ownerReferences?.[0].name}`,
    deployment: `${run.deployments}/${poolName}`,
  };
}
