import {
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
import { toMs } from '../../../contract/duration.ts';
import type { PoolSpec } from '../../../contract/given.ts';
import { machineNamer } from '../machine-api.ts';
import type { ControlPlane, Resize, World } from '../platform.ts';
import { isMarked, limitAnnotations, markPatch, observeObjects } from './observe-objects.ts';
import { probe } from './probe.ts';

/** The defaults of the provider's `--machine-health-timeout` and `--machine-preserve-timeout`. */
const HEALTH_TIMEOUT = '10m';
const PRESERVE_TIMEOUT = '96h';

function draftOf(pool: PoolSpec, { quota, timeout }: Vocabulary): PoolDraft {
  const { name, desired: replicas, maxSurge, maxUnavailable, deletePolicy, healthTimeout } = pool;
  const sets = Array.from({ length: pool.revision }, (_set, index) => ({
    machines: pool.machines
      .filter(({ revision }) => revision === index + 1)
      .map((machine) => ({ name: machine.name, running: machine.phase === 'Running' })),
  }));
  const spec = { [quota]: pool.preserveMax };
  const machineSpec = { healthTimeout, [timeout]: pool.preserveTimeout };
  const annotations = limitAnnotations(pool);
  return { name, replicas, maxSurge, maxUnavailable, deletePolicy, annotations, spec, machineSpec, sets };
}

/** Plays the operator above a machine controller and the cloud below it, and the provider's half if it has none. */
export function aroundMachineController(world: World, vocabulary: Vocabulary): ControlPlane {
  const { objectCache, kubelet } = world;
  const deployments = objectCache.of<Scalable>(DEPLOYMENTS);
  const sets = objectCache.of<Scalable>(SETS);
  const machines = objectCache.of<Machine>(MACHINES);
  const pools = new Map<string, PoolSpec>();

  observeObjects(world, vocabulary);
  runInfrastructure(world);
  if (!world.features.includes('machine-lifecycle')) {
    const timeouts = (pool: string) => ({
      healthMs: toMs(pools.get(pool)?.healthTimeout ?? HEALTH_TIMEOUT),
      preserveMs: toMs(pools.get(pool)?.preserveTimeout ?? PRESERVE_TIMEOUT),
    });
    runProvider({ ...world, vocabulary, timeouts });
  }

  function update(pool: string, change: Resize, template?: object) {
    const { desired: replicas, maxSurge, maxUnavailable } = change;
    return deployments.patch(pool, {
      metadata: { annotations: limitAnnotations(change) },
      spec: { replicas, strategy: { rollingUpdate: { maxSurge, maxUnavailable } }, template },
    });
  }

  return {
    namer: machineNamer({ pools: deployments, sets, machines, poolOf, isMarked }),
    build(pool) {
      pools.set(pool.name, pool);
      return writePool(world, draftOf(pool, vocabulary));
    },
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
    async vanish(machine) {
      await kubelet.powerOff(machine);
      await kubelet.removeNode(machine);
    },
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
