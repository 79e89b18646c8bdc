import type { KubeObject } from '../kubernetes/api.ts';
import type { PlatformTasks } from '../platform-tasks.ts';
import { type Manager, replicasOf } from './manager.ts';
import { deleteAll, indexByOwner, isDeleting, ownerName } from './ownership.ts';
import { reconciler, type Work } from './reconciler.ts';
import { replicaCounts, showCounts } from './replica-counts.ts';
import { setFinalizer } from './set-finalizer.ts';

/**
 * How long the replacement of a deleted Machine takes to launch. Other machines launch at once, but here the wait
 * decides a race. An autoscaler that deletes a Machine and then lowers the pool is safe in production, because the
 * replacement is still booting and so is the first to go. With no wait, the lowering would take a machine in service.
 */
const REPLACEMENT_BOOT_MS = 10_000;
/** The most machines that one step creates, so that a run can still be ended when a controller asks for millions. */
const BURST = 100;

/**
 * Plays the MachineSet controller: it creates and deletes Machines until each set has its size, and counts them in the
 * set's status. Returns the function that makes it look at a set again.
 */
export function runSets<M extends KubeObject>(platformTasks: PlatformTasks, manager: Manager<M>) {
  const { sets, machines, finalizers, replacementBootMs = REPLACEMENT_BOOT_MS } = manager;
  const machinesOf = indexByOwner(machines);
  /** By pool: how many machines have been created for it. */
  const created = new Map<string | undefined, number>();
  /** By set: its size when it last had all its machines. Those that it lacks below that size are replacements. */
  const filledTo = new Map<string, number>();

  async function grow(set: KubeObject, present: number) {
    const pool = manager.poolOf(set);
    for (let count = present; count < Math.min(replicasOf(set), present + BURST); count++) {
      created.set(pool, (created.get(pool) ?? 0) + 1);
      const machine = `${pool}-new-${created.get(pool)}`;
      if (count < (filledTo.get(set.metadata.name) ?? 0)) {
        const run = platformTasks.stall({ stage: 'launch', machine });
        platformTasks.schedule({ key: `boot/${machine}`, delayMs: replacementBootMs, run });
      }
      await manager.createMachine(set, machine);
    }
  }

  function firstInLine(candidates: M[], count: number): M[] {
    if (count === 0) return [];
    return candidates
      .map((machine) => ({ machine, rank: manager.rank(machine) }))
      .sort((a, b) => a.rank.reduce((order, value, index) => order || value - (b.rank[index] ?? 0), 0))
      .slice(0, count)
      .map(({ machine }) => machine);
  }

  function resize(set: KubeObject, own: M[]): Work | undefined {
    const replicas = own.filter(manager.fillsReplica);
    const surplus = replicas.length - replicasOf(set);
    if (surplus < 0) return () => grow(set, replicas.length);
    filledTo.set(set.metadata.name, replicasOf(set));
    const condemned = replicas.filter((machine) => manager.isCondemned?.(machine));
    return deleteAll([...new Set([...firstInLine(replicas, surplus), ...condemned])], manager.deleteMachine);
  }

  function next(name: string): Work | undefined {
    const set = sets.get(name);
    if (!set || manager.isPaused(set)) return undefined;
    const own = machinesOf(set.metadata.uid);
    const status = showCounts(sets, set, replicaCounts(own.map((machine) => ({ running: manager.isReady(machine) }))));
    if (!isDeleting(set)) return resize(set, own) ?? setFinalizer(sets, set, finalizers.set, true) ?? status;
    if (own.length === 0) return setFinalizer(sets, set, finalizers.set, false);
    return deleteAll(own, manager.deleteMachine) ?? status;
  }

  const look = reconciler({
    platformTasks,
    id: 'set',
    next,
    stalledAs(name) {
      const set = sets.get(name);
      return { stage: 'reconcile', pool: set && manager.poolOf(set) };
    },
  });
  sets.subscribe((_set, _previous, name) => look(name));
  machines.subscribe((machine, previous) => look(ownerName(machine ?? previous, sets)));
  return look;
}
