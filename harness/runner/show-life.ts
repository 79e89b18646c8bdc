import { loadOf, PODS, type Pod } from '../../fakes/kubernetes/actors/objects.ts';
import { sleep } from '../../fakes/time/clock.ts';
import type { PoolSpec } from '../contract/given.ts';
import { doesWork, type Work } from '../judge/liveness.ts';
import type { Event } from '../model/event.ts';
import { followsDemand } from '../model/roles.ts';
import type { StepContext } from './steps/context.ts';

interface Offer {
  work: Work;
  text: string;
  make(): Promise<void>;
}

/** More pods than any pool's idle machines are likely to have room for. */
const MOST_PODS = 500;

/**
 * Gives the controller a last piece of work once the contract has ended. Doing nothing is the right answer to some
 * contracts, and this tells a controller that chose to do nothing from one that has hung. The judge reads the outcome
 * from the journal. `isWorthIt` is asked once the expectations have been closed.
 */
export async function showLife(
  context: StepContext,
  pools: readonly PoolSpec[],
  events: readonly Event[],
  isWorthIt: () => boolean,
): Promise<void> {
  const { role, recorder, barriers } = context;
  const offers = followsDemand(role) ? changesOfDemand(context, pools) : forMachineController(context);
  for (const { work, text, make } of offers) {
    const { seq } = recorder.record({ type: 'liveness.offered', text, after: { work } });
    if (!isWorthIt()) return;
    await make();
    let seen = seq;
    let done = false;
    const isDone = () => {
      for (; seen < events.length; seen++) done ||= doesWork(events[seen] as Event, role, work);
      return done;
    };
    if (await barriers.untilOrAfter(isDone, barriers.horizonMs)) return;
  }
}

/** An autoscaler or a provisioner may only ever add machines, or only remove them, so it is offered both. */
function changesOfDemand(context: StepContext, specs: readonly PoolSpec[]): Offer[] {
  const { fleet, workloads, kubelet, objectCache, platformTasks, recorder, clock } = context;
  const asScenario = (work: () => Promise<void>) => recorder.writeSection({ actor: 'scenario' }, work);
  const pools = [...fleet.pools.values()].sort((a, b) => Number(b.available - a.available));
  const roomy = pools.find(({ sized, desired, live, max }) => (sized ? desired : live) < max);
  const machine = pools
    .find(({ sized, desired, live, min }) => (sized ? desired > min : live > 0n))
    ?.machines.findLast(({ available }) => available);

  async function addPods() {
    const needs = specs.find(({ name }) => name === roomy?.name)?.serves;
    const waitingBefore = fleet.pendingPods;
    for (let added = 0; added < MOST_PODS && fleet.pendingPods <= waitingBefore; added++) {
      await asScenario(() => workloads.add({ load: 'pinned', needs }));
      while (platformTasks.busy()) await sleep(clock, 5);
    }
  }

  async function emptyMachine() {
    const pending = [...objectCache.of<Pod>(PODS).all()].filter(({ spec }) => !spec.nodeName);
    const running = kubelet.pods(`${machine?.name}`).filter((pod) => loadOf(pod) !== 'daemon');
    for (const { metadata } of [...pending, ...running]) await workloads.remove(metadata.name);
  }

  const offers: Offer[] = [];
  if (roomy)
    offers.push({ work: 'grow', text: `added a pod that needs a new machine in ${roomy.name}`, make: addPods });
  if (machine)
    offers.push({ work: 'shrink', text: `emptied machine ${machine.name}`, make: () => asScenario(emptyMachine) });
  return offers;
}

function forMachineController({ fleet, plane, recorder }: StepContext): Offer[] {
  return [...fleet.pools.values()].slice(0, 1).map(({ name, desired }) => ({
    work: 'grow',
    text: `raised ${name} by one`,
    make: () => recorder.writeSection({ actor: 'scenario' }, () => plane.scale(name, { desired: Number(desired) + 1 })),
  }));
}
