import { attempt, type Context } from './context.ts';
import { createDrainer } from './drainer.ts';
import { isTainted, untaint } from './node.ts';
import type { Parts } from './parts.ts';
import { candidatesOf, planScaleDown, type Removal } from './planning/plan-scale-down.ts';
import type { Pod } from './pod.ts';
import type { Pool, Provider } from './provider.ts';
import type { Snapshot } from './snapshot.ts';

/**
 * Returns one loop's worth of scaling down: taint, look again, drain, remove by name.
 *
 * There is no list of removals in progress, and no rollback on error. Each loop plans afresh, and a tainted node is
 * either in the plan and carried on with, or not and given back. So a retry and a restart take the everyday path.
 */
export function createScaleDown(context: Context, provider: Provider, parts: Parts) {
  const { kubernetes, environment } = context;
  const drainer = createDrainer(context, parts);
  let idleLastLoop = new Set<string>();

  async function choose({ pools, nodes, pending, budgets }: Snapshot): Promise<Removal[]> {
    const idle = planScaleDown(pools, nodes, pending, (node) => drainer.mustStay(node, budgets));
    const confirmed = idle.filter(({ node }) => isTainted(node) || idleLastLoop.has(node.name));
    idleLastLoop = new Set(idle.map(({ node }) => node.name));

    const shrinkable = new Set<Pool>();
    for (const pool of new Set(confirmed.map(({ pool }) => pool))) {
      if (await provider.mayShrink(pool)) shrinkable.add(pool);
    }
    return confirmed.filter(({ pool }) => shrinkable.has(pool));
  }

  /** Calls a removal off. The taint is removed last, so that after a failure a later loop finds it and tries again. */
  async function giveBack({ pool, machine, node }: Removal) {
    if (!(await provider.spare(pool, machine))) return;
    await untaint(kubernetes, node);
    drainer.forget(node);
    environment.log(`keeping ${node.name} after all`);
  }

  async function carryOn({ pool, machine, node }: Removal, pods: Pod[]) {
    if (!(await drainer.empty(node, pods))) return;
    environment.log(`removing ${machine.name} (node ${node.name}) from ${pool.name}`);
    await provider.remove(pool, machine);
  }

  return async (snapshot: Snapshot): Promise<void> => {
    drainer.tick();
    const removals = await choose(snapshot);
    const chosen = new Set(removals.map(({ node }) => node));

    for (const candidate of snapshot.pools.flatMap(candidatesOf)) {
      const { node } = candidate;
      if (isTainted(node) && !chosen.has(node)) await attempt(context, `keep ${node.name}`, () => giveBack(candidate));
    }

    const closed = await drainer.close([...chosen]);
    for (const removal of removals) {
      const pods = closed.get(removal.node);
      if (pods) await attempt(context, `remove ${removal.node.name}`, () => carryOn(removal, pods));
    }
  };
}
