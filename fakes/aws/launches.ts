import type { CloudControls, Group, Instance } from '../cloud/cloud.ts';
import { instanceTypeOf } from './instance-types.ts';
import { Unmodelled } from './refusal.ts';

/** What an instance took from its group when it was launched. Later changes to the group do not reach it. */
interface Launch {
  type: string;
  tags: Map<string, string>;
}

export const GROUP_TAG = 'aws:autoscaling:groupName';

export type Launches = ReturnType<typeof recordLaunches>;

export function recordLaunches(cloud: CloudControls) {
  const launches = new Map<string, Launch>();
  const unpropagated = new Set<string>();
  const givenTags = new Map<string, ReadonlySet<string>>();
  const tagId = (group: string, key: string) => JSON.stringify([group, key]);
  const propagates = (group: string, key: string) => !unpropagated.has(tagId(group, key));

  function record({ id, group: name }: Instance) {
    const group = cloud.group(name);
    if (!group) return;
    const tags = Object.entries(group.tags).filter(([key]) => propagates(name, key));
    launches.set(id, { type: instanceTypeOf(group.template).name, tags: new Map([...tags, [GROUP_TAG, name]]) });
  }

  function noteGroup({ name, tags }: Group) {
    if (!givenTags.has(name)) givenTags.set(name, new Set(Object.keys(tags)));
  }

  for (const group of cloud.groups()) {
    noteGroup(group);
    for (const instance of group.instances.values()) record(instance);
  }
  cloud.subscribe((change) => {
    if (change.type === 'group') noteGroup(change.group);
    if (change.type === 'instance' && !change.previous) record(change.instance);
  });

  return {
    /** Whether there is, or ever was, such an instance. */
    has: (id: string) => launches.has(id),
    of: ({ id }: Instance) => launches.get(id) as Launch,
    /** Whether a tag of a group is copied to the instances that it launches. */
    propagates,
    /** Programs that the fake does not play may depend on the tags that a group was created with. */
    refuseIfGiven(group: string, key: string) {
      if (givenTags.get(group)?.has(key)) throw new Unmodelled(`a change to the operator's tag ${key}`);
    },
    setPropagation(group: string, key: string, on: boolean) {
      if (on) unpropagated.delete(tagId(group, key));
      else unpropagated.add(tagId(group, key));
    },
  };
}
