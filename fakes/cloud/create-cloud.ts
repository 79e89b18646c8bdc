import type { PlatformTasks } from '../platform-tasks.ts';
import { type Random, randomText } from '../random.ts';
import type { Clock } from '../time/clock.ts';
import type { Cloud, CloudChange, Group, Instance, Shortage } from './cloud.ts';

interface CloudOptions {
  clock: Clock;
  random: Random;
  platformTasks: PlatformTasks;
  /** What losing this instance would cost. A real termination policy knows nothing of it, so it may pick the worst. */
  worth?(instance: Instance): number;
  /** Makes instance ids. The default looks like EC2's. */
  newId?(): string;
}

type OwnGroup = { -readonly [K in keyof Group]: Group[K] } & { instances: Map<string, Instance>; launched: number };

export function createCloud({ clock, random, platformTasks, ...options }: CloudOptions): Cloud {
  const newId = options.newId ?? (() => `i-${randomText(random, 17)}`);
  const groups = new Map<string, OwnGroup>();
  const instances = new Map<string, Instance>();
  const shortages = new Set<Shortage>();
  const listeners: ((change: CloudChange) => void)[] = [];
  const liveCounts = new Map<string, number>();

  const announce = (change: CloudChange) => {
    for (const listener of listeners) listener(change);
  };
  const groupNamed = (name: string) => groups.get(name) ?? missing(`group ${name}`);
  const instanceWith = (id: string) => instances.get(id) ?? missing(`instance ${id}`);
  const surplusOf = (group: Group) => (liveCounts.get(group.name) ?? 0) - group.desired;

  function count(instance: Instance | undefined, step: number) {
    if (!instance || instance.state === 'terminating') return;
    liveCounts.set(instance.group, (liveCounts.get(instance.group) ?? 0) + step);
  }

  function store(instance: Instance) {
    const previous = instances.get(instance.id);
    count(previous, -1);
    count(instance, +1);
    instances.set(instance.id, instance);
    groupNamed(instance.group).instances.set(instance.id, instance);
    announce({ type: 'instance', instance, previous });
    return instance;
  }

  function forget(id: string) {
    const instance = instances.get(id);
    if (!instance) return;
    count(instance, -1);
    instances.delete(id);
    groupNamed(instance.group).instances.delete(id);
    announce({ type: 'gone', instance });
  }

  function create(group: OwnGroup, fields: Partial<Instance> & Pick<Instance, 'state'>) {
    const name = fields.name ?? `${group.name}-new-${++group.launched}`;
    const isProtected = fields.protected ?? group.protectNew;
    return store({ ...fields, id: newId(), name, group: group.name, protected: isProtected, launchedAt: clock.now() });
  }

  function later(stage: 'launch' | 'terminate', { id, group, name, state }: Instance, run: () => void) {
    const needed = () => instances.get(id)?.state === state;
    platformTasks.schedule({ key: `cloud/${stage}/${id}`, stage, pool: group, machine: name, needed, run });
  }

  function boot(instance: Instance) {
    later('launch', instance, () => store({ ...instanceWith(instance.id), state: 'running' }));
  }

  function shutDown(instance: Instance, chosenBy: Instance['chosenBy']) {
    const leaving = store({ ...instance, state: 'terminating', chosenBy });
    later('terminate', leaving, () => forget(instance.id));
  }

  function takeCapacity(group: Group): boolean {
    const limits = [...shortages].filter((shortage) => (shortage.group ?? group.name) === group.name);
    const exhausted = limits.filter((shortage) => shortage.remaining <= 0);
    for (const shortage of exhausted) shortage.onRefusal?.(group);
    if (exhausted.length > 0) return false;
    for (const shortage of limits) shortage.remaining--;
    return true;
  }

  function victims(group: Group, wanted: number): Instance[] {
    return [...group.instances.values()]
      .filter(isExpendable)
      .map((instance) => ({ instance, value: options.worth?.(instance) ?? 0 }))
      .sort((a, b) => b.value - a.value)
      .slice(0, wanted)
      .map(({ instance }) => instance);
  }

  function reconcile(group: OwnGroup) {
    if (surplusOf(group) > 0) for (const victim of victims(group, surplusOf(group))) shutDown(victim, 'policy');
    while (surplusOf(group) < 0) {
      if (!takeCapacity(group)) return announce({ type: 'launch-failed', group });
      boot(create(group, { state: 'pending' }));
    }
  }

  function reconcileLater(group: OwnGroup) {
    if (surplusOf(group) === 0) return;
    platformTasks.schedule({
      key: `cloud/reconcile/${group.name}`,
      stage: 'reconcile',
      pool: group.name,
      needed: () => surplusOf(group) < 0 || (surplusOf(group) > 0 && [...group.instances.values()].some(isExpendable)),
      run: () => reconcile(group),
    });
  }

  const cloud: Cloud = {
    groups: () => [...groups.values()],
    group: (name) => groups.get(name),
    instance: (id) => instances.get(id),
    addGroup(name, settings) {
      if (groups.has(name)) throw new Error(`the cloud already has a group ${name}`);
      groups.set(name, { ...settings, name, createdAt: clock.now(), instances: new Map(), launched: 0 });
      cloud.update(name, {});
    },
    update(name, settings) {
      const given = Object.entries(settings).filter(([, value]) => value !== undefined);
      const group = Object.assign(groupNamed(name), Object.fromEntries(given));
      announce({ type: 'group', group });
      reconcileLater(group);
    },
    launch(name, fields) {
      const instance = create(groupNamed(name), { ...fields, state: 'running' });
      reconcileLater(groupNamed(name));
      return instance;
    },
    terminate(id, { decrement }) {
      const instance = instanceWith(id);
      if (instance.state === 'terminating') return;
      const group = groupNamed(instance.group);
      shutDown(instance, 'name');
      if (decrement) cloud.update(group.name, { desired: group.desired - 1 });
      else reconcileLater(group);
    },
    protect(id, isProtected) {
      reconcileLater(groupNamed(store({ ...instanceWith(id), protected: isProtected }).group));
    },
    vanish(id) {
      const group = groupNamed(instanceWith(id).group);
      forget(id);
      reconcileLater(group);
    },
    limit(shortage) {
      const own = { ...shortage };
      shortages.add(own);
      return () => {
        shortages.delete(own);
        for (const group of groups.values()) reconcileLater(group);
      };
    },
    subscribe: (listener) => void listeners.push(listener),
  };
  return cloud;
}

/** Whether a lowered size may remove this instance. As on AWS, protection takes effect only once it is running. */
function isExpendable(instance: Instance): boolean {
  return instance.state === 'pending' || (instance.state === 'running' && !instance.protected);
}

function missing(what: string): never {
  throw new Error(`the cloud has no ${what}`);
}
