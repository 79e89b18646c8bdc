import type { CloudChange, Group, Instance } from './cloud.ts';

export type OwnGroup = { -readonly [K in keyof Group]: Group[K] } & { instances: Map<string, Instance> };

/** Whether an instance counts towards the size of its group. */
export const isLive = ({ state, setAside }: Instance) => state !== 'terminating' && !setAside;

/** A deleted group stays listed while it still has an instance of its own. */
export const isListed = ({ deleting, instances }: Group) =>
  !deleting || [...instances.values()].some(({ setAside }) => setAside !== 'detached');

export type Inventory = ReturnType<typeof createInventory>;

/** Stores the groups and instances of one cloud, and tells its listeners of each change. */
export function createInventory() {
  const groups = new Map<string, OwnGroup>();
  const instances = new Map<string, Instance>();
  const listeners: ((change: CloudChange) => void)[] = [];
  // These are kept up to date, because counting 5,000 instances for each launch would take quadratic time.
  const liveCounts = new Map<string, number>();

  const announce = (change: CloudChange) => {
    for (const listener of listeners) listener(change);
  };
  const groupNamed = (name: string) => groups.get(name) ?? missing(`group ${name}`);

  function count(instance: Instance | undefined, step: number) {
    if (!instance || !isLive(instance)) return;
    const key = `${instance.group}/${instance.zone}`;
    liveCounts.set(key, (liveCounts.get(key) ?? 0) + step);
  }

  const liveIn = ({ name }: Group, zone: string | undefined) => liveCounts.get(`${name}/${zone}`) ?? 0;

  return {
    groups,
    instances,
    announce,
    groupNamed,
    liveIn,
    live: (group: Group) => group.zones.reduce((sum, zone) => sum + liveIn(group, zone), liveIn(group, undefined)),
    instanceWith: (id: string) => instances.get(id) ?? missing(`instance ${id}`),
    subscribe: (listener: (change: CloudChange) => void) => void listeners.push(listener),
    store(instance: Instance) {
      const previous = instances.get(instance.id);
      count(previous, -1);
      count(instance, +1);
      instances.set(instance.id, instance);
      groupNamed(instance.group).instances.set(instance.id, instance);
      announce({ type: 'instance', instance, previous });
      return instance;
    },
    forget(id: string) {
      const instance = instances.get(id);
      if (!instance) return;
      count(instance, -1);
      instances.delete(id);
      groupNamed(instance.group).instances.delete(id);
      announce({ type: 'gone', instance });
    },
  };
}

function missing(what: string): never {
  throw new Error(`the cloud has no ${what}`);
}
