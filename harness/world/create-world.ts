import { createKubelet, type Kubelet } from '../../fakes/kubernetes/actors/kubelet.ts';
import { POOL_LABEL } from '../../fakes/kubernetes/actors/objects.ts';
import type { PodRequest } from '../../fakes/kubernetes/actors/pod-object.ts';
import { runActors } from '../../fakes/kubernetes/actors/run-actors.ts';
import { createWorkloads, type Workloads } from '../../fakes/kubernetes/actors/workloads.ts';
import { createObjectCache } from '../../fakes/kubernetes/object-cache.ts';
import { createPlatformTasks, type PlatformTasks } from '../../fakes/platform-tasks.ts';
import type { Random } from '../../fakes/random.ts';
import { type Clock, sleep } from '../../fakes/time/clock.ts';
import { toMs } from '../contract/duration.ts';
import type { Given, PoolSpec } from '../contract/given.ts';
import type { Reporter } from '../model/facts.ts';
import { createReporter } from '../model/reporter.ts';
import type { Tenancy } from './clusters/cluster.ts';
import { describeNodes } from './describe-nodes.ts';
import { observeCluster } from './observe-cluster.ts';
import type { ControlPlane, Participants, World } from './platforms/platform.ts';
import { fitToPool } from './pod-request.ts';
import { addBudgets, addStartingPods } from './populate-cluster.ts';
import { createRecorder, type Recorder, type RecorderOptions } from './recorder.ts';

interface WorldOptions {
  clock: Clock;
  random: Random;
  tenancy: Tenancy;
  participants: Participants;
  pools: readonly PoolSpec[];
  scrub?: RecorderOptions['scrub'];
  onEvent: RecorderOptions['onEvent'];
  onChange(): void;
  onError(error: unknown): void;
}

interface StartedWorld {
  world: World;
  workloads: Workloads;
  recorder: Recorder;
}

/** Makes an empty cluster with the actors that stand in for Kubernetes, and a recorder that journals their changes. */
export function createWorld(options: WorldOptions): StartedWorld {
  const { clock, random, tenancy, participants, pools, onEvent, onChange, onError } = options;
  let agedMs = 0;
  const recorder = createRecorder({
    clock,
    scrub: options.scrub,
    onEvent(event, recorded) {
      if (event.type === 'time.advanced' && event.after?.aged) agedMs += Number(event.after.ms);
      onEvent(event, recorded);
    },
    flush: () => platformTasks.flush(),
    onSectionEnd: onChange,
  });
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
  const describe = describeNodes(pools, objectCache);
  const kubelet = createKubelet({ objectCache, platformTasks, clock, nodeSuffix: tenancy.nodeSuffix, describe });
  const reporter = createReporter(recorder.observe, recorder.party);
  observeCluster({ objectCache, kubelet, report: reporter, party: recorder.party, now: () => clock.now() + agedMs });
  const report = withOperatorsRules(reporter, pools);
  const world: World = { ...participants, clock, random, platformTasks, objectCache, kubelet, report };
  runActors(world);
  return { world, workloads: fittedToPools(createWorkloads(world), pools, kubelet), recorder };
}

/** The rules that a controller is judged by come from the contract, so that it cannot write itself an excuse. */
function withOperatorsRules({ pool, set, machine, claim, operation }: Reporter, pools: readonly PoolSpec[]): Reporter {
  return {
    set,
    machine,
    claim,
    operation,
    pool(name, facts) {
      const { drainTimeout: timeout, maxDisrupted } = pools.find((spec) => spec.name === name) ?? {};
      pool(
        name,
        facts && { ...facts, maxDisrupted, drainTimeout: timeout === undefined ? undefined : toMs(timeout) / 1000 },
      );
    },
  };
}

function fittedToPools(workloads: Workloads, pools: readonly PoolSpec[], kubelet: Kubelet): Workloads {
  function poolFor({ machine, needs }: PodRequest) {
    const home = machine && kubelet.node(machine)?.metadata.labels?.[POOL_LABEL];
    return pools.find(({ name }) => name === home) ?? pools.find(({ serves }) => serves === needs) ?? pools[0];
  }
  return { ...workloads, add: (request) => workloads.add(fitToPool(request, poolFor(request))) };
}

/** Builds the starting state. Returns the function that lets its pending machines launch. */
export async function populate(
  run: StartedWorld & { plane: ControlPlane },
  pools: readonly PoolSpec[],
  budgets?: Given['budgets'],
) {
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
    for (const pool of pools) await addStartingPods(workloads, pool);
    await addBudgets(world.objectCache, budgets);
  });
  return () => {
    releaseGrowth?.();
    releaseLaunches();
  };
}
