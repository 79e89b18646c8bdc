import type { Group, Instance } from './cloud.ts';
import { type Inventory, isLive } from './inventory.ts';

type Counts = Pick<Inventory, 'liveIn'>;

/** Whether a lowered size may remove this instance. As on AWS, protection takes effect only once it is running. */
export const isExpendable = (instance: Instance) =>
  isLive(instance) && (instance.state === 'pending' || !instance.protected);

export function emptiestZone(group: Group, { liveIn }: Counts): string | undefined {
  return group.zones.toSorted((a, b) => liveIn(group, a) - liveIn(group, b))[0];
}

/** Whether moving an instance to the emptiest zone would improve the balance, and there is one that may be moved. */
export function isUnbalanced(group: Group, counts: Counts): boolean {
  if (group.zones.length < 2) return false;
  const least = counts.liveIn(group, emptiestZone(group, counts));
  return [...group.instances.values()].some((one) => isExpendable(one) && counts.liveIn(group, one.zone) > least + 1);
}

/** Picks the instances that a group removes when it is too large: each from the fullest zone, and there the dearest. */
export function chooseVictims(
  group: Group,
  wanted: number,
  { liveIn }: Counts,
  worth: (instance: Instance) => number,
): Instance[] {
  const ranked = [...group.instances.values()]
    .filter(isExpendable)
    .map((instance) => ({ instance, value: worth(instance) }))
    .sort((a, b) => b.value - a.value);
  // Each instance is given the size that its zone will have when its turn comes.
  const sizes = new Map<string | undefined, number>();
  return ranked
    .map(({ instance }) => {
      const zoneSize = sizes.get(instance.zone) ?? liveIn(group, instance.zone);
      sizes.set(instance.zone, zoneSize - 1);
      return { instance, zoneSize };
    })
    .sort((a, b) => b.zoneSize - a.zoneSize)
    .slice(0, wanted)
    .map(({ instance }) => instance);
}
