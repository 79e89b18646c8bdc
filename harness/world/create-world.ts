import { type Backstage, createBackstage } from '../../fakes/platform-tasks.ts';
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
import { createWorkloads, MILLICORES } from '../../fakes/kubernetes/actors/workloads.ts';
import { createMirror, type Mirror } from '../../fakes/kubernetes/object-cache.ts';
import type { Random } from '../../fakes/random.ts';
import { type Clock, sleep } from '../../fakes/time/clock.ts';
import type { Tenancy } from './clusters/cluster.ts';
import type { PoolSpec } from '../contract/given.ts';
import type { Reporter } from '../model/facts.ts';
import { createReporter } from '../model/reporter.ts';
import type { Event } from '../model/event.ts';
import { createTimeline } from './recorder.ts';
import type { Casting, World } from './platforms/platform.ts';
import type { Run } from '../runner/run.ts';

interface WorldOptions {
  clock: Clock;
  random: Random;
  tenancy: Tenancy;
  casting: Casting;
  pools: readonly PoolSpec[];
  onEvent(event: Event): void;
  onChange(): void;
  onError(error: unknown): void;
}

const SHIELD = 'cluster-autoscaler.kubernetes.io/scale-down-disabled';

/** An empty cluster with its kubelet, scheduler and workloads, all observed into one timeline. */
export function createWorld(options: WorldOptions): Pick<Run, 'world' | 'workloads' | 'timeline'> {
  const { clock, random, tenancy, casting, pools, onEvent, onChange, onError } = options;
  const timeline = createTimeline({ clock, onEvent, flush: () => backstage.flush(), onTurnEnd: onChange });
  const backstage: Backstage = createBackstage({
    clock,
    random,
    onError,
    reserve() {
      const cause = timeline.cause();
      return (work) => timeline.turn({ actor: 'platform', cause: cause() }, work);
    },
  });
  const mirror = createMirror(tenancy.api, tenancy.namespace);
  const labelsOf = (pool: string) => ({ [SERVES_LABEL]: pools.find(({ name }) => name === pool)?.serves ?? pool });
  const kubelet = createKubelet({ mirror, backstage, clock, nodeSuffix: tenancy.nodeSuffix, labelsOf });
  const report = createReporter(timeline.observe, timeline.party);
  observeCluster(mirror, kubelet, report);
  runScheduler({ mirror, backstage, kubelet });
  const world: World = { ...casting, clock, random, backstage, mirror, kubelet, report };
  return { world, workloads: createWorkloads(world), timeline };
}

/** Builds the starting state. Returns the function that lets its pending machines launch. */
export async function populate(
  run: Pick<Run, 'world' | 'workloads' | 'timeline' | 'plane'>,
  pools: readonly PoolSpec[],
) {
  const { world, workloads, timeline, plane } = run;
  const releaseLaunches = world.backstage.stall({ stage: 'launch' });
  const build = async (work: () => Promise<void>) => {
    await timeline.turn({ actor: 'scenario' }, work);
    while (world.backstage.busy()) await sleep(world.clock, 5);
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
  return releaseLaunches;
}

function observeCluster(mirror: Mirror, kubelet: Kubelet, report: Reporter) {
  mirror.of<Node>(NODES).subscribe((node, _previous, name) => {
    const facts = node && {
      ready: isReady(node),
      cordoned: node.spec?.unschedulable === true,
      taints: hardTaints(node).map(({ key }) => key),
      shielded: node.metadata.annotations?.[SHIELD] === 'true',
    };
    report.node(kubelet.machineOf(name), facts);
  });
  mirror.of<Pod>(PODS).subscribe((pod, previous, name) => {
    const node = (pod ?? previous)?.spec.nodeName;
    const machine = node && kubelet.machineOf(node);
    if (pod && !pod.metadata.deletionTimestamp) report.pod(name, { load: loadOf(pod), machine });
    else report.pod(name, machine && kubelet.isOff(machine) ? 'killed' : 'evicted');
  });
}
