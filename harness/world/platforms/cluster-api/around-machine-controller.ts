import { DIALECTS } from '../../../../fakes/cluster-api/dialects.ts';
import {
  kindsOf,
  type Machine,
  poolOf,
  revisionOf,
  type Scalable,
  type Version,
} from '../../../../fakes/cluster-api/objects.ts';
import { runProvider } from '../../../../fakes/cluster-api/run-provider.ts';
import { writeCluster } from '../../../../fakes/cluster-api/write-cluster.ts';
import { writePool, writeTemplate } from '../../../../fakes/cluster-api/write-pool.ts';
import { kubeconfig } from '../../controllers/attach-process.ts';
import { machineNamer } from '../machine-api.ts';
import type { ControlPlane, Resize, World } from '../platform.ts';
import { createProbe } from './create-probe.ts';
import { isMarked, markPatch } from './machine-facts.ts';
import { reportFleet } from './report-fleet.ts';
import { limitAnnotations } from './size-limits.ts';

/** With a machine controller in the run, the harness plays the operator above it and the provider below. */
export function aroundMachineController(world: World, version: Version): ControlPlane {
  const { objectCache, kubelet } = world;
  const site = { ...world, version };
  const kinds = kindsOf(version);
  const deployments = objectCache.of<Scalable>(kinds.deployments);
  const machines = objectCache.of<Machine>(kinds.machines);
  reportFleet(world, version);
  runProvider(site);

  function resize(pool: string, change: Resize, spec: object = {}) {
    const { desired: replicas, maxSurge, maxUnavailable } = change;
    return deployments.patch(pool, {
      metadata: { annotations: limitAnnotations(change) },
      spec: { ...spec, replicas, ...DIALECTS[version].strategy({ maxSurge, maxUnavailable }) },
    });
  }

  return {
    namer: machineNamer({ pools: deployments, sets: objectCache.of(kinds.sets), machines, poolOf, isMarked }),
    async connect(role, { server }) {
      if (role === 'machine-controller')
        await writeCluster(objectCache, version, kubeconfig(server, objectCache.namespace));
    },
    build(pool) {
      const { name, desired, revision, maxSurge, maxUnavailable, deletePolicy } = pool;
      return writePool(site, {
        name,
        replicas: desired,
        revision,
        strategy: { maxSurge, maxUnavailable, deletePolicy },
        annotations: limitAnnotations(pool),
        machines: pool.machines.map((machine) => ({ ...machine, running: machine.phase === 'Running' })),
      });
    },
    scale: resize,
    async rollout(pool, change) {
      const spec = await writeTemplate(site, pool, revisionOf(deployments.get(pool) as Scalable) + 1);
      await resize(pool, change, { template: { spec } });
    },
    mark: (machine, marked) => machines.patch(machine, markPatch(marked)),
    async vanish(machine) {
      await kubelet.powerOff(machine);
      await kubelet.removeNode(machine);
    },
    objectOf: (subject, name) => [subject === 'pool' ? deployments : machines, name],
    probe: createProbe(world, version),
  };
}
