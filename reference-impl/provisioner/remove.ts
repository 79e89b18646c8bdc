import { attempt } from '../autoscaler/context.ts';
import type { Drainer } from '../autoscaler/drainer.ts';
import { isTainted, untaint } from '../autoscaler/node.ts';
import type { Context } from './context.ts';
import type { Removal } from './plan.ts';
import type { Snapshot } from './snapshot.ts';

/**
 * Returns one loop's worth of removing: taint, look again, drain, and only then delete the claim. Deleting a claim cannot
 * be undone, while a taint can. So a pod that lands at the last moment gets its Node back in the next loop.
 */
export function createRemover(context: Context, drainer: Drainer) {
  const { kubernetes, environment, claims } = context;
  let plannedLastLoop = new Set<string>();

  return async ({ machines }: Snapshot, planned: Removal[]): Promise<void> => {
    // A new Node looks idle until the scheduler has got round to it, so a removal must be planned twice in a row.
    const removals = planned.filter(({ node }) => isTainted(node) || plannedLastLoop.has(node.name));
    plannedLastLoop = new Set(planned.map(({ node }) => node.name));
    const chosen = new Set(removals.map(({ node }) => node));

    for (const { claim, node } of machines) {
      if (!node || claim.deleting || !isTainted(node) || chosen.has(node)) continue;
      environment.log(`keeping ${node.name} after all`);
      drainer.forget(node);
      await attempt(context, `keep ${node.name}`, () => untaint(kubernetes, node));
    }

    const closed = await drainer.close([...chosen]);
    for (const { claim, node } of removals) {
      const pods = closed.get(node);
      if (!pods) continue;
      await attempt(context, `remove ${node.name}`, async () => {
        if (!(await drainer.empty(node, pods))) return;
        environment.log(`removing ${claim.name} (node ${node.name})`);
        await claims.delete(claim);
      });
    }
  };
}
