import type { PlatformTasks } from '../platform-tasks.ts';
import { type Random, randomText } from '../random.ts';
import type { Clock } from '../time/clock.ts';
import type { Cloud, Group, GroupTraits, Instance } from './cloud.ts';
import { createOperations } from './create-operations.ts';
import { createInventory, isListed, isLive } from './inventory.ts';
import { createLifecycle } from './lifecycle.ts';
import { emptiestZone } from './placement.ts';
import { createReconciler } from './reconciler.ts';

interface CloudOptions {
  clock: Clock;
  random: Random;
  platformTasks: PlatformTasks;
  /** What losing this instance would cost. A real termination policy knows nothing of it, so it may pick the worst. */
  worth?(instance: Instance): number;
}

const PLAIN_GROUP: GroupTraits = {
  template: { cpu: 4, memoryMi: 16384, labels: {}, taints: [] },
  zones: [],
  tags: {},
  spot: false,
  suspended: [],
};

const defined = <T extends object>(fields: T) =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T;

export function createCloud({ clock, random, platformTasks, worth = () => 0 }: CloudOptions): Cloud {
  const inventory = createInventory();
  const { groups, groupNamed, instanceWith, store } = inventory;
  const lifecycle = createLifecycle(inventory, clock, platformTasks);
  const createPending = (group: Group) => create(group, { state: 'pending' });
  const reconciler = createReconciler({ inventory, lifecycle, platformTasks, createPending, worth });
  const launched = new Map<string, number>();

  function nextName(group: string) {
    launched.set(group, (launched.get(group) ?? 0) + 1);
    return `${group}-new-${launched.get(group)}`;
  }

  function create(group: Group, fields: Partial<Instance> & Pick<Instance, 'state'>) {
    return store({
      ...defined({
        zone: fields.zone ?? emptiestZone(group, inventory),
        spot: (fields.spot ?? group.spot) || undefined,
      }),
      id: `i-${randomText(random, 17)}`,
      name: fields.name ?? nextName(group.name),
      group: group.name,
      state: fields.state,
      protected: fields.protected ?? group.protectNew,
      launchedAt: clock.now(),
    });
  }

  const change = (id: string, fields: Partial<Instance>) => groupNamed(store({ ...instanceWith(id), ...fields }).group);

  function abandon(id: string) {
    lifecycle.cancelBoot(id);
    return () => void (cloud.instance(id)?.state === 'pending' && cloud.vanish(id));
  }
  const { admitUpdate, admitTermination, ...operations } = createOperations({
    inventory,
    clock,
    platformTasks,
    abandon,
  });

  const resize = (group: Group, by: number) => cloud.update(group.name, { desired: Math.max(0, group.desired + by) });

  /** `instance` is as it was before it died. */
  function noteDeath(instance: Instance) {
    const group = groupNamed(instance.group);
    if (group.labelOnly && isLive(instance)) resize(group, -1);
    reconciler.noteDeath(instance);
  }

  const cloud: Cloud = {
    ...operations,
    groups: () => [...groups.values()].filter(isListed),
    group: (name) => [groups.get(name)].find((group) => group && isListed(group)),
    instance: (id) => inventory.instances.get(id),
    instances: () => [...inventory.instances.values()],
    addGroup(name, settings) {
      if (groups.has(name)) throw new Error(`the cloud already has a group ${name}`);
      groups.set(name, { ...PLAIN_GROUP, ...defined(settings), name, createdAt: clock.now(), instances: new Map() });
      cloud.update(name, {});
    },
    update(name, settings) {
      const group = Object.assign(groupNamed(name), defined(settings));
      inventory.announce({ type: 'group', group });
      if (settings.suspended) reconciler.schedule(group);
      else reconciler.wake(group);
    },
    removeGroup(name) {
      const group = Object.assign(groupNamed(name), { deleting: true, min: 0, max: 0, desired: 0 });
      for (const instance of [...group.instances.values()]) {
        if (instance.hook === 'waiting') lifecycle.release(instance.id);
        else if (instance.state !== 'terminating' && instance.setAside !== 'detached') {
          lifecycle.shutDown(instance, { chosenBy: 'name' });
        }
      }
      inventory.announce({ type: 'group', group });
    },
    launch(name, fields) {
      const group = groupNamed(name);
      if (group.labelOnly && inventory.live(group) >= group.desired) resize(group, +1);
      const instance = create(group, { ...fields, state: 'running' });
      reconciler.wake(group);
      return instance;
    },
    create(name, options) {
      const group = groupNamed(name);
      if (!reconciler.takeCapacity(group)) return undefined;
      resize(group, +1);
      const instance = create(group, { name: options?.name, state: 'pending' });
      lifecycle.boot(instance);
      return instance;
    },
    terminate(id, { decrement }) {
      const instance = instanceWith(id);
      if (instance.state === 'terminating') return;
      const group = groupNamed(instance.group);
      lifecycle.shutDown(instance, { chosenBy: 'name' });
      if (decrement) cloud.update(group.name, { desired: group.desired - 1 });
      else reconciler.wake(group);
    },
    powerOff(id, cause) {
      const instance = instanceWith(id);
      if (instance.off) return;
      lifecycle.shutDown(instance, { chosenBy: instance.chosenBy ?? cause, off: true });
      noteDeath(instance);
    },
    vanish(id) {
      const instance = instanceWith(id);
      inventory.forget(id);
      noteDeath(instance);
    },
    protect: (id, isProtected) => reconciler.wake(change(id, { protected: isProtected })),
    setAside: (id, where) => reconciler.wake(change(id, { setAside: where })),
    setHealth: (id, healthy) => reconciler.schedule(change(id, { unhealthy: !healthy })),
    heartbeat: lifecycle.heartbeat,
    release: lifecycle.release,
    limit: reconciler.limit,
    holdGrowth: reconciler.holdGrowth,
    subscribe: inventory.subscribe,
  };
  // Only a caller's own changes can belong to an operation, and not those that follow from them, such as a decrement.
  return {
    ...cloud,
    update: (name, settings) => void (admitUpdate(name, settings.desired) && cloud.update(name, settings)),
    terminate: (id, options) => void (admitTermination(id, options.decrement) && cloud.terminate(id, options)),
  };
}
