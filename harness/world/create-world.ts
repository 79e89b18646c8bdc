import { createKubelet, type Kubelet } from '../../fakes/kubernetes/actors/kubelet.ts';
import {
  hardTaints,
  isReady,
  loadOf,
  NODES,
  type Node,
  PODS,
  type Pod,
  SERVES_LABEL,
} from '../../fakes/kubernetes/actors/objects.ts';
import { runScheduler } from '../../fakes/kubernetes/actors/scheduler.ts';
import { createWorkloads, MILLICORES, type Workloads } from '../../fakes/kubernetes/actors/workloads.ts';
import { createObjectCache, type ObjectCache } from '../../fakes/kubernetes/object-cache.ts';
import { createPlatformTasks, type PlatformTasks } from '../../fakes/platform-tasks.ts';
import type { Random } from '../../fakes/random.ts';
import { type Clock, sleep } from '../../fakes/time/clock.ts';
import type { PoolSpec } from '../contract/given.ts';
import type { Event } from '../model/event.ts';
import type { Reporter } from '../model/facts.ts';
import { createReporter } from '../model/reporter.ts';
import type { Tenancy } from './clusters/cluster.ts';
import { isShielded } from './controllers/cluster-autoscaler-conventions.ts';
import type { ControlPlane, Participants, World } from './platforms/platform.ts';
import { createRecorder, type Recorder } from './recorder.ts';

interface WorldOptions {
  clock: Clock;
  random: Random;
  tenancy: Tenancy;
  participants: Participants;
  pools: readonly PoolSpec[];
  onEvent(event: Event): void;
  onChange(): void;
  onError(error: unknown): void;
}

interface StartedWorld {
  world: World;
  workloads: Workloads;
  recorder: Recorder;
}

/** Makes an empty cluster with its kubelet, scheduler and workloads, and a recorder that journals their changes. */
export function createWorld(options: WorldOptions): StartedWorld {
  const { clock, random, tenancy, participants, pools, onEvent, onChange, onError } = options;
  const recorder = createRecorder({ clock, onEvent, flush: () => platformTasks.flush(), onSectionEnd: onChange });
  const platformTasks: PlatformTasks = createPlatformTasks({
    clock,
    random,
    onError,
    reserve() {
      const cause = recorder.cause();
      return (work) => recorder.writeSection({ actor: 'platform', cause: cause() }, work);
    },
  });
  const objectCache = createObjectCache(tenancy.api, tenancy.namespace);
  const labelsOf = (pool: string) => ({ [SERVES_LABEL]: pools.find(({ name }) => name === pool)?.serves ?? pool });
  const kubelet = createKubelet({ objectCache, platformTasks, clock, nodeSuffix: tenancy.nodeSuffix, labelsOf });
  const report = createReporter(recorder.observe, recorder.party);
  observeCluster(objectCache, kubelet, report);
  runScheduler({ objectCache, platformTasks, kubelet });
  const world: World = { ...participants, clock, random, platformTasks, objectCache, kubelet, report };
  return { world, workloads: createWorkloads(world), recorder };
}

/** Builds the starting state. Returns the function that lets its pending machines launch. */
export async function populate(run: StartedWorld & { plane: ControlPlane }, pools: readonly PoolSpec[]) {
  const { world, workloads, recorder, plane } = run;
  const releaseLaunches = world.platformTasks.stall({ stage: 'launch' });
  const releaseGrowth = plane.holdGrowth?.();
  const build = async (work: () => Promise<void>) => {
    await recorder.writeSection({ actor: 'scenario' }, work);
    while (world.platformTasks.busy()) await sleep(world.clock, 5);
  };
  await build(async () => {
    for (const pool of pools) await plane.build(pool);
  });
  await build(async () => {
    for (const { machines, serves: needs } of pools) {
      for (const { name: machine, loads, pods } of machines) {
        for (const load of loads) {
          const millicores = Math.floor(MILLICORES[load] / pods);
          for (let made = 0; made < pods; made++) await workloads.add({ load, machine, needs, millicores });
        }
      }
    }
  });
  return () => {
    releaseGrowth?.();
    releaseLaunches();
  };
}

function observeCluster(objectCache: ObjectCache, kubelet: Kubelet, report: Reporter) {
  objectCache.of<Node>(NODES).subscribe((node, _previous, name) => {
    const facts = node && {
      ready: isReady(node),
      cordoned: node.spec?.unschedulable === true,
      taints: hardTaints(node).map(({ key }) => key),
      shielded: isShielded(node),
    };
    report.node(kubelet.machineOf(name), facts);
  });
  objectCache.of<Pod>(PODS).subscribe((pod, previous, name) => {
    const node = (pod ?? previous)?.spec.nodeName;
    const machine = node && kubelet.machineOf(node);
    if (pod && !pod.metadata.deletionTimestamp) report.pod(name, { load: loadOf(pod), machine });
    else report.pod(name, machine && kubelet.isOff(machine) ? 'killed' : 'evicted');
  });
}
