import type { PlatformTasks } from '../platform-tasks.ts';
import type { Group, Instance, Shortage } from './cloud.ts';
import { type Inventory, isLive } from './inventory.ts';
import type { Lifecycle } from './lifecycle.ts';
import { chooseVictims, isExpendable, isUnbalanced } from './placement.ts';

interface ReconcilerOptions {
  inventory: Inventory;
  lifecycle: Lifecycle;
  platformTasks: PlatformTasks;
  createPending(group: Group): Instance;
  worth(instance: Instance): number;
}

/** A group replaces a dead instance only while none of these is suspended. */
export const REPLACING_PROCESSES = ['HealthCheck', 'ReplaceUnhealthy', 'Terminate'];

const runs = (group: Group, ...processes: string[]) => !processes.some((one) => group.suspended.includes(one));

/** What a group does by itself: it replaces unhealthy instances, reaches its size, and then balances its zones. */
export function createReconciler({ inventory, lifecycle, platformTasks, createPending, worth }: ReconcilerOptions) {
  const shortages = new Set<Shortage>();
  /** For each group, the extra instance that it launched to balance its zones. It counts once it has booted. */
  const balancing = new Map<string, string>();
  /** For each group, how many instances died while it could not replace them. It still counts these as its own. */
  const unreplaced = new Map<string, number>();
  let growthHeld = false;

  const replacesDead = (group: Group) => runs(group, ...REPLACING_PROCESSES);
  const isBalancing = ({ name }: Group) => inventory.instances.get(balancing.get(name) ?? '')?.state === 'pending';
  const surplusOf = (group: Group) =>
    inventory.live(group) + (unreplaced.get(group.name) ?? 0) - Number(isBalancing(group)) - group.desired;
  const mayLaunch = (group: Group) => !growthHeld && runs(group, 'Launch');

  const unhealthyIn = (group: Group) =>
    runs(group, 'ReplaceUnhealthy', 'Terminate')
      ? [...group.instances.values()].filter((one) => one.unhealthy && isLive(one))
      : [];
  const mustShrink = (group: Group) =>
    surplusOf(group) > 0 && runs(group, 'Terminate') && [...group.instances.values()].some(isExpendable);
  const mustGrow = (group: Group) => surplusOf(group) < 0 && mayLaunch(group);
  const mustBalance = (group: Group) =>
    surplusOf(group) === 0 &&
    mayLaunch(group) &&
    runs(group, 'AZRebalance') &&
    !isBalancing(group) &&
    isUnbalanced(group, inventory);

  function takeCapacity(group: Group): boolean {
    const limits = [...shortages].filter((shortage) => (shortage.group ?? group.name) === group.name);
    const exhausted = limits.filter((shortage) => shortage.remaining <= 0);
    for (const shortage of exhausted) shortage.onRefusal?.();
    if (exhausted.length > 0) inventory.announce({ type: 'launch-failed', group });
    else for (const shortage of limits) shortage.remaining--;
    return exhausted.length === 0;
  }

  function reconcile(group: Group) {
    for (const instance of unhealthyIn(group)) lifecycle.shutDown(instance, { chosenBy: 'health' });
    if (mustShrink(group)) {
      for (const victim of chooseVictims(group, surplusOf(group), inventory, worth)) {
        lifecycle.shutDown(victim, { chosenBy: 'policy' });
      }
    }
    while (mustGrow(group) && takeCapacity(group)) lifecycle.boot(createPending(group));
    // As on AWS, the new instance is launched first. Once it runs the group is too large, and its fullest zone loses one.
    if (mustBalance(group) && takeCapacity(group)) {
      const extra = createPending(group);
      balancing.set(group.name, extra.id);
      lifecycle.boot(extra, () => schedule(group));
    }
  }

  function schedule(group: Group) {
    if (replacesDead(group)) unreplaced.delete(group.name);
    platformTasks.schedule({
      key: `cloud/reconcile/${group.name}`,
      stage: 'reconcile',
      pool: group.name,
      needed: () => mustGrow(group) || mustShrink(group) || mustBalance(group) || unhealthyIn(group).length > 0,
      run: () => reconcile(group),
    });
  }

  /** Call after any change that may give the group work. */
  function wake(group: Group) {
    if (surplusOf(group) !== 0 || unreplaced.has(group.name) || group.zones.length > 1) schedule(group);
  }

  function wakeAll() {
    for (const group of inventory.groups.values()) wake(group);
  }

  return {
    wake,
    takeCapacity,
    /** Like `wake`, for a change that leaves the size right, such as one of health. */
    schedule,
    /** Call when an instance has died without its group's doing. `instance` is as it was before. */
    noteDeath(instance: Instance) {
      const group = inventory.groupNamed(instance.group);
      if (isLive(instance) && !replacesDead(group)) unreplaced.set(group.name, (unreplaced.get(group.name) ?? 0) + 1);
      wake(group);
    },
    limit(shortage: Shortage) {
      const own = { ...shortage };
      shortages.add(own);
      return () => {
        shortages.delete(own);
        wakeAll();
      };
    },
    holdGrowth() {
      growthHeld = true;
      return () => {
        growthHeld = false;
        wakeAll();
      };
    },
  };
}
