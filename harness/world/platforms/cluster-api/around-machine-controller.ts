import { DIALECTS } from '../../../../fakes/cluster-api/dialects.ts';
import {
  isMarked,
  kindsOf,
  type Machine,
  poolOf,
  revisionOf,
  type Scalable,
  type Version,
} from '../../../../fakes/cluster-api/objects.ts';
import { runGarbageCollector } from '../../../../fakes/cluster-api/run-garbage-collector.ts';
import { runProvider } from '../../../../fakes/cluster-api/run-provider.ts';
import type { Site } from '../../../../fakes/cluster-api/site.ts';
import { writeCluster, writeKubeconfig } from '../../../../fakes/cluster-api/write-cluster.ts';
import { writePool, writeTemplate } from '../../../../fakes/cluster-api/write-pool.ts';
import { createCapacity } from '../../../../fakes/machines/capacity.ts';
import { toMs } from '../../../contract/duration.ts';
import { kubeconfig } from '../../controllers/attach-process.ts';
import { capacityAnnotations } from '../capacity-annotations.ts';
import { interruptMachine, vanishMachine } from '../interrupt-machine.ts';
import { machineNamer } from '../machine-api.ts';
import type { ControlPlane, Resize, World } from '../platform.ts';
import { clusterApiWrites } from '../writes/cluster-api.ts';
import { createProbe } from './create-probe.ts';
import { markPatch } from './machine-facts.ts';
import { reportMachines, reportPools } from './report-fleet.ts';
import { limitAnnotations } from './size-limits.ts';

export const siteOf = (world: World, version: Version): Site => ({
  ...world,
  workloadCache: world.objectCache,
  version,
  poolOf,
});

/** Plays the operator above a machine controller and the provider below it. */
export async function aroundMachineController(world: World, version: Version): Promise<ControlPlane> {
  const { objectCache } = world;
  const site = siteOf(world, version);
  const kinds = kindsOf(version);
  const deployments = objectCache.of<Scalable>(kinds.deployments);
  const machines = objectCache.of<Machine>(kinds.machines);
  const sets = objectCache.of(kinds.sets);
  const capacity = createCapacity();
  reportPools(world, version);
  reportMachines(world, site);
  runProvider(site, capacity);
  runGarbageCollector(site);
  await writeCluster(objectCache, version);

  function resize(pool: string, change: Resize, spec: object = {}) {
    const { desired: replicas, maxSurge, maxUnavailable } = change;
    return deployments.patch(pool, {
      metadata: { annotations: limitAnnotations(change) },
      spec: { ...spec, replicas, ...DIALECTS[version].strategy({ maxSurge, maxUnavailable }) },
    });
  }

  return {
    namer: machineNamer({ pools: deployments, sets, machines, poolOf, isMarked }),
    writes: clusterApiWrites(objectCache, version),
    async connect(role, { server }) {
      if (role === 'machine-controller') await writeKubeconfig(objectCache, kubeconfig(server, objectCache.namespace));
    },
    build(pool) {
      const { name, desired, revision, maxSurge, maxUnavailable, deletePolicy } = pool;
      return writePool(site, {
        name,
        replicas: desired,
        revision,
        strategy: { maxSurge, maxUnavailable, deletePolicy },
        annotations: { ...limitAnnotations(pool), ...capacityAnnotations(pool) },
        drainTimeoutMs: pool.drainTimeout ? toMs(pool.drainTimeout) : undefined,
        machines: pool.machines.map((machine) => ({ ...machine, running: machine.phase === 'Running' })),
      });
    },
    scale: resize,
    async rollout(pool, change) {
      const spec = await writeTemplate(site, pool, revisionOf(deployments.get(pool) as Scalable) + 1);
      await resize(pool, change, { template: { spec } });
    },
    mark: (machine, marked) => machines.patch(machine, markPatch(marked)),
    vanish: vanishMachine(world),
    interrupt: interruptMachine(world, machines),
    limit: capacity.limit,
    objectOf: (subject, name) => [subject === 'pool' ? deployments : machines, name],
    probe: createProbe(world, version),
  };
}
