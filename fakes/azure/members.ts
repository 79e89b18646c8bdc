import type { CloudControls, Group, Instance } from '../cloud/cloud.ts';

/** A virtual machine of a scale set. Azure lists one for each unit of capacity, even before it has found a server. */
export interface Member {
  /** A number as text, which its scale set never uses again. */
  instanceId: string;
  /** Absent while it has no server. */
  instance?: Instance;
  /** No server could be allocated for it. */
  failed?: boolean;
}

interface Roster {
  next: number;
  /** The members that have no server, oldest first. */
  waiting: Member[];
}

export type Members = ReturnType<typeof createMembers>;

/** Numbers the instances of each group, and stands in for those that the group wants and does not have. */
export function createMembers(cloud: CloudControls) {
  const rosters = new Map<string, Roster>();
  const instanceIds = new Map<string, string>();

  const rosterOf = (group: string) =>
    rosters.get(group) ?? (rosters.set(group, { next: 0, waiting: [] }).get(group) as Roster);

  function waitingIn({ name, desired, instances }: Group): Member[] {
    const roster = rosterOf(name);
    const live = [...instances.values()].filter(({ state }) => state !== 'terminating').length;
    roster.waiting.splice(Math.max(0, desired - live));
    while (roster.waiting.length < desired - live) roster.waiting.push({ instanceId: `${roster.next++}` });
    return roster.waiting;
  }

  // On Azure a failed machine stays failed, so deleting one can never end a running machine. A server that is found
  // after all therefore gets a new id, and the failed machine that it replaces is no longer listed.
  function admit({ id, group }: Instance) {
    const roster = rosterOf(group);
    const [replaced] = roster.waiting.splice(
      Math.max(
        0,
        roster.waiting.findIndex(({ failed }) => !failed),
      ),
      1,
    );
    instanceIds.set(id, replaced && !replaced.failed ? replaced.instanceId : `${roster.next++}`);
  }

  function instanceIdOf(instance: Instance): string {
    if (!instanceIds.has(instance.id)) admit(instance);
    return `${instanceIds.get(instance.id)}`;
  }

  cloud.subscribe((change) => {
    if (change.type === 'instance') instanceIdOf(change.instance);
    if (change.type === 'launch-failed') for (const member of waitingIn(change.group)) member.failed = true;
  });

  return {
    instanceIdOf,
    of: (group: Group): Member[] =>
      [
        ...[...group.instances.values()].map((instance) => ({ instanceId: instanceIdOf(instance), instance })),
        ...waitingIn(group),
      ].sort((a, b) => Number(a.instanceId) - Number(b.instanceId)),
    /** Removes members that have no server, and lowers their group for them, unless the cloud makes that fail. */
    withdraw(name: string, members: Member[]) {
      const desired = Number(cloud.group(name)?.desired) - members.length;
      cloud.update(name, { desired });
      if (cloud.group(name)?.desired !== desired) return;
      const roster = rosterOf(name);
      roster.waiting = roster.waiting.filter((member) => !members.includes(member));
    },
  };
}
