import { podsToDrain } from '../machines/create-drain.ts';
import type { Manager } from '../machines/manager.ts';
import { isDeleting, ownerName } from '../machines/ownership.ts';
import { runDeployments } from '../machines/run-deployments.ts';
import { runSets } from '../machines/run-sets.ts';
import { timestamp } from '../time/clock.ts';
import { namedDeletions } from './named-deletions.ts';
import { DEPLOYMENTS, MACHINES, type Machine, PRIORITY, phaseOf, poolOf, type Scalable, SETS } from './objects.ts';
import type { Site } from './site.ts';
import { writeMachine, writeSet } from './write-pool.ts';

const FINALIZER = 'machine.sapcloud.io/machine-controller-manager';
const DEFAULT_PRIORITY = 3;
/** The order in which a set gives up machines of equal priority. One that has no phase yet goes before them all. */
const PHASES = ['Failed', 'CrashLoopBackOff', 'Unknown', 'Pending', 'Available', 'Running'];

function priorityOf({ metadata }: Machine): number {
  const text = metadata.annotations?.[PRIORITY] ?? '';
  return /^[-+]?\d+$/.test(text) ? Number(text) : DEFAULT_PRIORITY;
}

/**
 * Plays machine-controller-manager's controllers of deployments and sets, for the runs in which no machine controller
 * is under test. It does no rollouts, and preserves no machine.
 */
export function runManager(site: Site): void {
  const { objectCache, kubelet, platformTasks, clock } = site;
  const deployments = objectCache.of(DEPLOYMENTS);
  const sets = objectCache.of(SETS);
  const machines = objectCache.of<Machine>(MACHINES);
  const named = namedDeletions(site);

  const manager: Manager<Machine> = {
    deployments,
    sets,
    machines,
    finalizers: { deployment: FINALIZER, set: FINALIZER },
    poolOf,
    // `spec.paused` stops rollouts only. A paused deployment is still resized.
    isPaused: () => false,
    // A Machine stops counting when its deletion begins, so its replacement comes while it is still being drained.
    fillsReplica: (machine) => !isDeleting(machine) && phaseOf(machine) !== 'Terminating',
    isReady: (machine) => phaseOf(machine) === 'Running',
    // Among equals the real controller takes the oldest, which says nothing of pods. The worst case is played.
    rank: (machine) => [
      priorityOf(machine),
      named.markedAt(machine) ?? Number.MAX_SAFE_INTEGER,
      PHASES.indexOf(phaseOf(machine) ?? ''),
      -podsToDrain(kubelet, machine.metadata.name).length,
    ],
    isCondemned: (machine) => phaseOf(machine) === 'Failed' || named.isDue(machine),
    prepare: named.mark,
    createSet: (deployment) => writeSet(site, deployment as Scalable, (deployment as Scalable).spec),
    createMachine: (set, name) => writeMachine(site, set as Scalable, { name, running: false }),
    async deleteMachine({ metadata: { name } }) {
      const currentStatus = { phase: 'Terminating', lastUpdateTime: timestamp(clock.now()) };
      await machines.patch(name, { status: { currentStatus } }, 'status');
      await machines.delete(name);
    },
  };

  // The sets come first, so that a set that somebody else resizes acts on it before its deployment sets it back.
  runSets(platformTasks, manager);
  const lookAtDeployment = runDeployments(platformTasks, manager);
  machines.subscribe((machine, previous) => {
    if (machine && !isDeleting(machine)) return;
    // The deployment drops a machine from its list of named deletions when that deletion has begun.
    lookAtDeployment(ownerName(sets.get(ownerName(machine ?? previous, sets) ?? ''), deployments));
  });
}
