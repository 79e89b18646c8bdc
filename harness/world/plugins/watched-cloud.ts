import { z } from 'zod';
import type { CloudChange, CloudControls, Group, Instance } from '../../../fakes/cloud/cloud.ts';
import { OPERATION_ACTIONS } from '../../../fakes/cloud/operations.ts';
import type { CloudPlatform } from '../platforms/cloud-api.ts';
import type { Effect } from './audit.ts';
import { creationSchema, settingsSchema, validated } from './shapes.ts';

interface Watcher {
  /** Says whether the effect may take place. `needs` is the feature of a platform that can do such a thing. */
  admit(effect: Effect, needs?: CloudPlatform['features'][number]): boolean;
  /** Runs one of the plugin's listeners. */
  notify(listener: () => void): void;
}

/** The cloud as a plugin gets it: nothing in it can be changed except through a method, which asks `admit` first. */
export function watchedCloud(cloud: CloudControls, { admit, notify }: Watcher): CloudControls {
  const copyOf = (instance: Instance) => Object.freeze({ ...instance });

  /** A read-only view and not a copy, because a handler may look a group up, update it, and then describe it. */
  const viewOf = (group: Group): Group =>
    new Proxy(group, {
      get(_, key: keyof Group) {
        if (key === 'desired') admit({ name: 'pool.read', pool: group.name });
        if (key !== 'instances') return typeof group[key] === 'object' ? structuredClone(group[key]) : group[key];
        return new Map([...group.instances].map(([id, instance]) => [id, copyOf(instance)]));
      },
      set() {
        throw new Error('a group is read-only. Use cloud.update.');
      },
    });

  const publish = (change: CloudChange): CloudChange =>
    'group' in change ? { ...change, group: viewOf(change.group) } : structuredClone(change);
  const groupNamed = (name: string) => cloud.group(name) ?? missing(`group ${name}`);
  const instanceWith = (id: string) => cloud.instance(id) ?? missing(`instance ${id}`);

  return {
    groups: () => cloud.groups().map(viewOf),
    group(name) {
      const group = cloud.group(name);
      return group && viewOf(group);
    },
    instance(id) {
      const instance = cloud.instance(id);
      return instance && copyOf(instance);
    },
    update(pool, given) {
      const settings = validated(settingsSchema, given, 'what it gave to cloud.update');
      const { desired } = groupNamed(pool);
      const change = (settings.desired ?? desired) - desired;
      const name = change > 0 ? 'pool.raise' : change < 0 ? 'pool.lower' : 'pool.write';
      if (admit({ name, pool }, change === 0 ? undefined : 'async-launch')) cloud.update(pool, settings);
    },
    create(pool, given) {
      const options = validated(creationSchema, given, 'what it gave to cloud.create');
      if (cloud.groups().some(({ instances }) => [...instances.values()].some(({ name }) => name === options?.name)))
        throw new Error(
          `the cloud already has an instance ${options?.name}. Refuse a request for a name that is taken.`,
        );
      const { name } = groupNamed(pool);
      if (!admit({ name: 'machine.create', pool: name }, 'single-servers')) return undefined;
      const instance = cloud.create(pool, options);
      return instance && copyOf(instance);
    },
    terminate(id, given) {
      const options = validated(z.strictObject({ decrement: z.boolean() }), given, 'what it gave to cloud.terminate');
      const { group: pool, name: machine, state } = instanceWith(id);
      if (!options.decrement && groupNamed(pool).labelOnly)
        throw new Error('nothing replaces a single server. Give cloud.terminate `decrement: true`.');
      // This changes nothing, but an operation that names such an instance has to wait for it.
      if (state === 'terminating') return cloud.terminate(id, options);
      if (!admit({ name: 'machine.delete', pool, machine }, 'targeted-delete')) return;
      if (!options.decrement || admit({ name: 'pool.lower', pool })) cloud.terminate(id, options);
    },
    protect(id, given) {
      const isProtected = validated(z.boolean(), given, 'what it gave to cloud.protect');
      const { group: pool, name: machine } = instanceWith(id);
      if (admit({ name: 'machine.write', pool, machine }, 'scale-in-protection')) cloud.protect(id, isProtected);
    },
    operate(action, work) {
      validated(z.enum(OPERATION_ACTIONS), action, 'the action that it gave to cloud.operate');
      admit({ name: 'write', pool: 'an operation' }, 'operations');
      return cloud.operate(action, () => void validated(z.unknown(), work(), 'the work that it gave to cloud.operate'));
    },
    operation: (id) => cloud.operation(`${id}`),
    subscribe: (listener) => cloud.subscribe((change) => notify(() => listener(publish(change)))),
  };
}

function missing(what: string): never {
  throw new Error(`the cloud has no ${what}. Look it up first, and refuse a request for what does not exist.`);
}
