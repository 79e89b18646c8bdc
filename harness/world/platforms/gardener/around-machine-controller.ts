import {
  CONTROLLER_FINALIZER,
  DEPLOYMENTS,
  MACHINES,
  type Machine,
  poolOf,
  type Scalable,
  SETS,
} from '../../../../fakes/gardener/objects.ts';
import { runInfrastructure } from '../../../../fakes/gardener/run-infrastructure.ts';
import { runProvider } from '../../../../fakes/gardener/run-provider.ts';
import type { Vocabulary } from '../../../../fakes/gardener/vocabularies.ts';
import { classOf, type PoolDraft, revisionOf, writePool } from '../../../../fakes/gardener/write-pool.ts';
import { NODES } from '../../../../fakes/kubernetes/actors/objects.ts';
import { createCapacity } from '../../../../fakes/machines/capacity.ts';
import { collectGarbage } from '../../../../fakes/machines/collect-garbage.ts';
import type { PoolSpec } from '../../../contract/given.ts';
import { capacityAnnotations } from '../capacity-annotations.ts';
import { interruptMachine, vanishMachine } from '../interrupt-machine.ts';
import { machineNamer } from '../machine-api.ts';
import type { ControlPlane, Resize, World } from '../platform.ts';
import { gardenerWrites } from '../writes/gardener.ts';
import { isMarked, limitAnnotations, markPatch, observeObjects } from './observe-objects.ts';
import { probe } from './probe.ts';

function draftOf(pool: PoolSpec, { quota, timeout }: Vocabulary): PoolDraft {
  const { name, desired: replicas, maxSurge, maxUnavailable, deletePolicy, healthTimeout, drainTimeout } = pool;
  const sets = Array.from({ length: pool.revision }, (_set, index) => ({
    machines: pool.machines
      .filter(({ revision }) => revision === index + 1)
      .map((machine) => ({ name: machine.name, running: machine.phase === 'Running' })),
  }));
  const spec = { [quota]: pool.preserveMax };
  const machineSpec = { healthTimeout, drainTimeout, [timeout]: pool.preserveTimeout };
  const annotations = { ...limitAnnotations(pool), ...capacityAnnotations(pool) };
  return { name, replicas, maxSurge, maxUnavailable, deletePolicy, annotations, spec, machineSpec, sets };
}

/** Plays the operator above a machine controller and the cloud below it, and the provider's half if it has none. */
export function aroundMachineController(world: World, vocabulary: Vocabulary): ControlPlane {
  const { objectCache, kubelet } = world;
  const deployments = objectCache.of<Scalable>(DEPLOYMENTS);
  const sets = objectCache.of<Scalable>(SETS);
  const machines = objectCache.of<Machine>(MACHINES);
  const capacity = createCapacity();

  observeObjects(world, vocabulary);
  // A machine controller may hold a VM by any finalizer while it drains. A real provider heeds nobody else's.
  const waitsFor = (finalizer: string) =>
    world.roles.includes('machine-controller') || finalizer === CONTROLLER_FINALIZER;
  runInfrastructure(world, { capacity, waitsFor });
  if (!world.features.includes('machine-lifecycle')) runProvider(world, { vocabulary, capacity });
  collectGarbage(world.platformTasks, [deployments, sets, machines]);

  function update(pool: string, change: Resize, template?: object) {
    const { desired: replicas, maxSurge, maxUnavailable } = change;
    return deployments.patch(pool, {
      metadata: { annotations: limitAnnotations(change) },
      spec: { replicas, strategy: { rollingUpdate: { maxSurge, maxUnavailable } }, template },
    });
  }

  return {
    namer: machineNamer({ pools: deployments, sets, machines, poolOf, isMarked }),
    writes: gardenerWrites(objectCache),
    build: (pool) => writePool(world, draftOf(pool, vocabulary)),
    scale: update,
    rollout(pool, change) {
      const revision = revisionOf(deployments.get(pool) as Scalable) + 1;
      return update(pool, change, { spec: { class: classOf(pool, revision) } });
    },
    mark: (machine, marked) => machines.patch(machine, markPatch(marked)),
    preserve(machine, preserved, on) {
      const patch = {
        metadata: { annotations: { [vocabulary.annotation]: preserved ? vocabulary.keep[0] : 'false' } },
      };
      return on === 'node'
        ? objectCache.of(NODES).patch(kubelet.nodeName(machine), patch)
        : machines.patch(machine, patch);
    },
    vanish: vanishMachine(world),
    interrupt: interruptMachine(world, machines),
    limit: capacity.limit,
    objectOf: (subject, name) => [subject === 'pool' ? deployments : machines, name],
    async age(ms) {
      const earlier = (time?: string | null) => (time ? new Date(Date.parse(time) - ms).toISOString() : undefined);
      for (const { metadata, status } of [...machines.all()]) {
        const { lastUpdateTime, preserveExpiryTime } = status?.currentStatus ?? {};
        const currentStatus = {
          lastUpdateTime: earlier(lastUpdateTime),
          preserveExpiryTime: earlier(preserveExpiryTime),
        };
        await machines.patch(metadata.name, { status: { currentStatus } }, 'status');
      }
    },
    probe: () => probe([deployments, sets]),
  };
}
