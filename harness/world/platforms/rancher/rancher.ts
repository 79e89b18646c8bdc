import type { KubeObject } from '../../../../fakes/kubernetes/api.ts';
import { MACHINE_ANNOTATION } from '../../../../fakes/machines/cluster-api-form.ts';
import { providerIdOf } from '../../../../fakes/machines/provider-id.ts';
import { getResponse } from '../../../../fakes/msw/index.ts';
import {
  CLUSTER_NAME,
  CLUSTER_NAMESPACE,
  createRancher,
  POOL_NAME_LABEL,
  withoutProxyPrefix,
} from '../../../../fakes/rancher/create-rancher.ts';
import { type ProvisioningCluster, poolsOf } from '../../../../fakes/rancher/provisioning-cluster.ts';
import { kubernetesError, nameKubernetesCall } from '../../gateway/kubernetes.ts';
import { startCloudFleet } from '../cloud-fleet.ts';
import { isMarked, machineFacts, markPatch } from '../cluster-api/machine-facts.ts';
import { machineNamer } from '../machine-api.ts';
import type { ControlPlane, Platform, World } from '../platform.ts';

const TOKEN = 'token-scalesafe:dummy-rancher-secret';

const poolOf = (machine: KubeObject) => machine.metadata.labels?.[POOL_NAME_LABEL];

export const rancher: Platform = {
  name: 'rancher',
  roles: ['autoscaler'],
  features: () => ['targeted-delete', 'marks'],
  start,
};

async function start(world: World): Promise<ControlPlane> {
  const { report, kubelet } = world;
  const { cloud, populate, operations } = startCloudFleet(world, {
    identify: ({ name }) => ({ providerId: providerIdOf(name), annotations: { [MACHINE_ANNOTATION]: name } }),
    isMarked: (name): boolean => isMarked(fake.machines.get(name)),
  });
  const fake = await createRancher({ ...world, cloud, token: TOKEN, nodeName: kubelet.nodeName });
  const { clusters, machines } = fake;

  clusters.subscribe((cluster, previous, object) => {
    if (object !== CLUSTER_NAME) return;
    // A pool that is dropped from the list loses all its machines.
    const emptied = poolsOf(previous).map((pool) => ({ ...pool, quantity: 0 }));
    const pools = new Map([...emptied, ...poolsOf(cluster)].map((pool) => [pool.name, pool]));
    for (const { name, quantity, min, max } of pools.values()) report.pool(name, { desired: quantity, min, max });
  });
  machines.subscribe((machine, _previous, name) =>
    report.machine(name, machine && machineFacts(machine, poolOf(machine) ?? '')),
  );

  const sizes = (cluster: KubeObject) =>
    poolsOf(cluster as ProvisioningCluster).map(({ name, quantity }): [string, number] => [name, quantity]);
  const namer = machineNamer({ pools: clusters, machines, poolOf, isMarked, sizes });

  return {
    ...operations,
    api: {
      fetch: async (request) => (await getResponse(fake.handlers, request)) as Response,
      name: (call) => nameKubernetesCall({ ...call, url: withoutProxyPrefix(call.url) }, namer),
      refuse: kubernetesError,
      variables: (url) => ({
        RANCHER_URL: url,
        RANCHER_TOKEN: TOKEN,
        RANCHER_CLUSTER_NAME: CLUSTER_NAME,
        RANCHER_CLUSTER_NAMESPACE: CLUSTER_NAMESPACE,
      }),
      secrets: [TOKEN],
    },
    async build(pool) {
      await fake.setPool({ ...pool, quantity: pool.desired });
      populate(pool);
    },
    async scale(name, { desired, ...limits }) {
      const pool = poolsOf(clusters.get(CLUSTER_NAME)).find((entry) => entry.name === name);
      if (pool) await fake.setPool({ ...pool, ...limits, quantity: desired ?? pool.quantity });
    },
    mark: (machine, marked) => machines.patch(machine, markPatch(marked)),
    objectOf: (subject, name) => (subject === 'pool' ? [clusters, CLUSTER_NAME] : [machines, name]),
  };
}
