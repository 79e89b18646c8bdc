import type { PlatformTasks } from '../platform-tasks.ts';
import type { Cloud, CloudChange, Group, Instance } from './cloud.ts';
import { isListed, type OwnGroup } from './inventory.ts';

export type CloudView = Pick<Cloud, 'groups' | 'group' | 'instance' | 'instances'>;

/**
 * Follows a cloud from now on, as an eventually consistent API does. `view` learns of each change `delayMs` after it
 * happened. `key` tells this view's tasks from those of another.
 */
export function followWithDelay(cloud: Cloud, platformTasks: PlatformTasks, key: string, delayMs: number) {
  const copyOf = (group: Group): OwnGroup => ({ ...group, instances: new Map(group.instances) });
  const groups = new Map(cloud.groups().map((group) => [group.name, copyOf(group)]));
  const instances = new Map<string, Instance>(cloud.instances().map((instance) => [instance.id, instance]));
  const backlog: CloudChange[] = [];
  let serial = 0;
  let following = true;

  cloud.subscribe((change) => {
    if (!following) return;
    // A group is changed in place, so its settings are copied now. An instance never is.
    backlog.push(change.type === 'group' ? { ...change, group: { ...change.group } } : change);
    const run = () => apply(backlog.shift() as CloudChange);
    platformTasks.schedule({ key: `${key}/${++serial}`, delayMs, needed: () => following, run });
  });

  function apply(change: CloudChange) {
    if (change.type === 'group') {
      const { name } = change.group;
      groups.set(name, { ...change.group, instances: groups.get(name)?.instances ?? new Map() });
    } else if (change.type !== 'launch-failed') {
      const { instance } = change;
      for (const map of [instances, groups.get(instance.group)?.instances]) {
        if (change.type === 'gone') map?.delete(instance.id);
        else map?.set(instance.id, instance);
      }
    }
  }

  const view: CloudView = {
    groups: () => [...groups.values()].filter(isListed),
    group: (name) => [groups.get(name)].find((group) => group && isListed(group)),
    instance: (id) => instances.get(id),
    instances: () => [...instances.values()],
  };
  return {
    view,
    stop() {
      following = false;
    },
  };
}
