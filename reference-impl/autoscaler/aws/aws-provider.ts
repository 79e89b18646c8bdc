import type { Context } from '../context.ts';
import type { Node } from '../node.ts';
import { templateFromTags } from '../node-template.ts';
import type { Pool, Provider } from '../provider.ts';
import { type AutoScaling, type Group, liveInstances } from './auto-scaling.ts';
import { createProtection } from './protection.ts';
import { onUnmetRequest } from './unmet-requests.ts';

function poolOf({ name, min, max, desired, instances, tags }: Group, nodes: ReadonlyMap<string, Node>): Pool {
  const machines = instances.map(({ id, providerId, state }) => {
    const deleting = state === 'terminating';
    return { id, name: id, providerId, node: nodes.get(providerId), leaving: deleting, deleting, marked: false };
  });
  return { name, min, max, desired, decremented: [], machines, template: templateFromTags(tags) };
}

export function awsProvider(api: AutoScaling, context: Context): Provider {
  const { poolNames, environment } = context;
  const protection = createProtection(api, context);
  let groups = new Map<string, Group>();

  async function withdraw({ name }: Pool) {
    const group = await protection.protectAll(name);
    const live = liveInstances(group);
    if (!group.protectsNew || !live.every((instance) => instance.protected)) {
      throw new Error('not every instance is protected from scale-in yet');
    }
    const size = Math.max(live.length, group.min);
    if (size >= group.desired) return;
    environment.log(`withdrawing an unmet request: lowering ${name} from ${group.desired} to ${size}`);
    await api.setDesired(name, size);
  }

  return {
    async readPools(nodes) {
      groups = new Map((await api.describeGroups(poolNames)).map((group) => [group.name, group]));
      return poolNames.flatMap((name) => {
        const group = groups.get(name);
        if (!group) environment.log(`skipping ${name}: there is no such Auto Scaling group`);
        return group ? [poolOf(group, nodes)] : [];
      });
    },
    tidy: (pool) => protection.settle(pool.name),
    withdrawUnmet: onUnmetRequest(api, withdraw),
    async raise(pool, size) {
      // A raise needs protection too: it lowers the group if somebody else raises it further before the write lands.
      const group = await protection.protectAll(pool.name);
      if (group.desired === pool.desired) await api.setDesired(pool.name, size);
    },
    // One call names the instance and lowers the group, and the instance reads as Terminating from then on.
    // So it always removes the right machine, needs no ledger, and leaves no mark to withdraw.
    remove: (_pool, machine) => api.terminate(machine.id, { decrement: true }),
    // A removal can leave the zones uneven, and the group would even them out by terminating a machine undrained.
    async mayShrink({ name }) {
      if (groups.get(name)?.rebalances) await api.suspendRebalancing(name);
      return true;
    },
    spare: async () => true,
  };
}
