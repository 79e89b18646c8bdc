import { asFetch } from '../../../../fakes/buffered.ts';
import { CLUSTER_NAME, isMarked } from '../../../../fakes/cluster-api/objects.ts';
import type { KubeObject } from '../../../../fakes/kubernetes/api.ts';
import { isDeleting } from '../../../../fakes/machines/ownership.ts';
import { createRancher } from '../../../../fakes/rancher/create-rancher.ts';
import {
  CLUSTER_NAMESPACE,
  type ProvisioningCluster,
  poolOf,
  poolsOf,
} from '../../../../fakes/rancher/provisioning-cluster.ts';
import { withoutProxyPrefix } from '../../../../fakes/rancher/serve-api.ts';
import { PRESERVATION_EVENTS, SET_REQUESTS } from '../../../model/absences.ts';
import { kubernetesError, nameKubernetesCall } from '../../gateway/kubernetes.ts';
import { nodeTemplateOf } from '../../node-template.ts';
import { setsOf } from '../cluster-api/below-autoscaler.ts';
import { markPatch } from '../cluster-api/machine-facts.ts';
import { reportMachines } from '../cluster-api/report-fleet.ts';
import { interruptMachine } from '../interrupt-machine.ts';
import { machineNamer } from '../machine-api.ts';
import type { ControlPlane, Platform, World } from '../platform.ts';
import { withoutRollouts } from '../without-rollouts.ts';
import { reviewRancherWrites } from '../writes/rancher.ts';

const TOKEN = 'token-scalesafe:dummy-rancher-secret';

export const rancher: Platform = {
  name: 'rancher',
  roles: ['autoscaler'],
  features: () => ['targeted-delete', 'marks', 'scale-from-zero', 'spot'],
  lacks: () => ({
    abilities: ['rollout', 'preserve', 'surge', 'protect', 'preserveMax'],
    events: PRESERVATION_EVENTS,
    phases: ['Failed'],
    requests: SET_REQUESTS,
  }),
  start,
};

async function start(world: World): Promise<ControlPlane> {
  const { report } = world;
  const fake = await createRancher({ ...world, workloadCache: world.objectCache, token: TOKEN });
  const { clusters, machines, site } = fake;

  clusters.subscribe((cluster, previous, object) => {
    if (object !== CLUSTER_NAME) return;
    const pools = new Map(
      poolsOf(cluster && !isDeleting(cluster) ? cluster : undefined).map((pool) => [pool.name, pool]),
    );
    for (const { name } of poolsOf(previous)) if (!pools.has(name)) report.pool(name, undefined);
    for (const { name, quantity, min, max } of pools.values()) report.pool(name, { desired: quantity, min, max });
  });
  reportMachines(world, site);

  const sizes = (cluster: KubeObject) =>
    poolsOf(cluster as ProvisioningCluster).map(({ name, quantity }): [string, number] => [name, quantity]);
  const namer = machineNamer({ pools: clusters, machines, poolOf, isMarked, sizes });

  const plane: ControlPlane = {
    api: {
      fetch: asFetch(fake.answer),
      answer: fake.answer,
      name: (call) => nameKubernetesCall({ ...call, url: withoutProxyPrefix(call.url) }, namer),
      review: reviewRancherWrites(fake),
      refuse: kubernetesError,
      variables: (url) => ({
        RANCHER_URL: url,
        RANCHER_TOKEN: TOKEN,
        RANCHER_CLUSTER_NAME: CLUSTER_NAME,
        RANCHER_CLUSTER_NAMESPACE: CLUSTER_NAMESPACE,
      }),
      secrets: [TOKEN],
    },
    build(pool) {
      const { name, desired: quantity, min, max, drainTimeout } = pool;
      const machines = pool.machines.map(({ name, phase }) => ({ name, running: phase === 'Running' }));
      return fake.addPool({ name, quantity, min, max, drainTimeout, template: nodeTemplateOf(pool) }, machines);
    },
    scale: (name, { desired: quantity, min, max }) => fake.resizePool(name, { quantity, min, max }),
    mark: (machine, marked) => machines.patch(machine, markPatch(marked)),
    interrupt: interruptMachine(world, machines),
    limit: fake.capacity.limit,
    objectOf: (subject, name) => (subject === 'pool' ? [clusters, CLUSTER_NAME] : [machines, name]),
  };
  return withoutRollouts(plane, setsOf(site));
}
