import type { Context } from '../context.ts';
import type { Node } from '../node.ts';
import { templateFromTags } from '../node-template.ts';
import type { Machine, Pool, Provider } from '../provider.ts';
import type { ScaleSet, ScaleSets, VirtualMachine } from './scale-sets.ts';

/** A machine also turns Failed when an update of it fails. It then still runs, and is no unmet request. */
const neverStarted = ({ properties: { provisioningState, instanceView } }: VirtualMachine) =>
  provisioningState === 'Failed' && !instanceView?.statuses.some(({ code }) => code.startsWith('PowerState/'));

function machineOf({ id, instanceId, properties }: VirtualMachine, nodes: ReadonlyMap<string, Node>): Machine {
  const providerId = `azure://${id}`;
  const deleting = properties.provisioningState === 'Deleting';
  return { id, name: instanceId, providerId, node: nodes.get(providerId), leaving: deleting, deleting, marked: false };
}

function poolOf({ name, sku, tags = {} }: ScaleSet, machines: Machine[]): Pool {
  // A tag's name cannot hold a slash, so it has `_` for that, and `~2` for an underscore.
  const unescaped = Object.entries(tags).map(([key, value]) => [key.replaceAll('_', '/').replaceAll('~2', '_'), value]);
  const template = templateFromTags(Object.fromEntries(unescaped));
  return {
    name,
    min: Number(tags.min),
    max: Number(tags.max),
    desired: sku.capacity,
    decremented: [],
    machines,
    template,
  };
}

/** It keeps no size of its own. An accepted delete can still fail, so only a read says what the capacity is. */
export function azureProvider(api: ScaleSets, { poolNames, environment }: Context): Provider {
  const lastRead = new Map<string, { etag: string; failed: VirtualMachine[] }>();
  /** The operation of each delete that is not known to have ended, by the id of its machine. */
  const deletes = new Map<string, string>();

  async function pollDeletes() {
    for (const [id, operation] of deletes) {
      const status = await api.statusOf(operation);
      if (status === 'Failed') environment.log(`the delete of ${id} has failed`);
      if (status !== 'InProgress') deletes.delete(id);
    }
  }

  return {
    async readPools(nodes) {
      await pollDeletes();
      const pools: Pool[] = [];
      const scaleSets = await api.list();
      for (const scaleSet of poolNames.flatMap((wanted) => scaleSets.filter(({ name }) => name === wanted))) {
        const listed = await api.machinesOf(scaleSet.name);
        lastRead.set(scaleSet.name, { etag: scaleSet.etag, failed: listed.filter(neverStarted) });
        const machines = listed.filter((one) => !neverStarted(one)).map((one) => machineOf(one, nodes));
        pools.push(poolOf(scaleSet, machines));
      }
      return pools;
    },
    tidy: async () => {},
    // A lowered capacity would let Azure pick who goes. Deleting the failed machines by name cannot end a running one.
    async withdrawUnmet({ name, desired, min }) {
      const failed = lastRead.get(name)?.failed.slice(0, Math.max(0, desired - min)) ?? [];
      if (failed.length === 0) return false;
      environment.log(`withdrawing an unmet request: deleting ${failed.length} failed machines of ${name}`);
      await api.deleteMachines(
        name,
        failed.map(({ instanceId }) => instanceId),
      );
      return true;
    },
    // The capacity is absolute, so without the condition a raise would lower a scale set that somebody else has raised.
    raise: ({ name }, size) => api.setCapacity(name, size, lastRead.get(name)?.etag),
    async remove(pool, { id, name }) {
      if (!deletes.has(id)) deletes.set(id, await api.deleteMachines(pool.name, [name]));
    },
    mayShrink: async () => true,
    spare: async (_pool, { id }) => !deletes.has(id),
  };
}
