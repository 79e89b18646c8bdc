import { createBackOff } from './back-off.ts';
import { isHeldByBudget } from './budget.ts';
import { attempt, type Context } from './context.ts';
import { isTainted, type Node, taint, untaint } from './node.ts';
import type { Parts } from './parts.ts';
import { candidatesOf, planScaleDown, type Removal } from './planning/plan-scale-down.ts';
import { type Pod, podsByNode } from './pod.ts';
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
  const undrainable = createBackOff();
  /** For each node whose evictions are being refused: how many pods it has, and since when it has had that many. */
  const refusals = new Map<string, { pods: number; since: number }>();
  let idleLastLoop = new Set<string>();

  async function choose({ pools, nodes, pending, budgets }: Snapshot): Promise<Removal[]> {
    // An exhausted budget keeps a drain from beginning. It does not end one, since the drain's own evictions use it up.
    const mustStay = (node: Node) =>
      undrainable.has(node.name) || (!isTainted(node) && node.pods.some((pod) => isHeldByBudget(pod, budgets)));
    const idle = planScaleDown(pools, nodes, pending, mustStay);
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
    refusals.delete(node.name);
    environment.log(`keeping ${node.name} after all`);
  }

  async function carryOn({ pool, machine, node }: Removal, pods: Pod[]) {
    // A pod that was bound just before the taint has no place in the plan, so the drain waits for the next loop's plan.
    const planned = new Map(node.pods.map((pod) => [pod.uid, pod.kind]));
    if (pods.some((pod) => pod.kind !== 'daemon' && pod.kind !== planned.get(pod.uid))) return;

    const state = await parts.drain(kubernetes, pods);
    if (state === 'refused') return noteRefusal(node.name, pods);
    refusals.delete(node.name);
    if (state === 'draining') return;
    environment.log(`removing ${machine.name} (node ${node.name}) from ${pool.name}`);
    await provider.remove(pool, machine);
  }

  function noteRefusal(node: string, pods: Pod[]) {
    const now = environment.clock.now();
    const last = refusals.get(node);
    const since = last?.pods === pods.length ? last.since : now;
    refusals.set(node, { pods: pods.length, since });
    if (parts.isStuck(pods, now - since)) undrainable.start(node);
  }

  return async (snapshot: Snapshot): Promise<void> => {
    undrainable.tick();
    const removals = await choose(snapshot);
    const chosen = new Set(removals.map(({ node }) => node));

    for (const candidate of snapshot.pools.flatMap(candidatesOf)) {
      const { node } = candidate;
      if (isTainted(node) && !chosen.has(node)) await attempt(context, `keep ${node.name}`, () => giveBack(candidate));
    }

    // All are tainted before any is drained, so that no evicted pod lands on the next to go.
    for (const node of chosen) {
      if (isTainted(node)) continue;
      await attempt(context, `taint ${node.name}`, () => taint(kubernetes, node, environment.clock.now()));
    }
    const tainted = removals.filter(({ node }) => isTainted(node));
    if (tainted.length === 0) return;

    const planned = tainted.flatMap(({ node }) => node.pods);
    const pods = podsByNode(await parts.podsAfterTaint(() => parts.listPods(kubernetes), planned));
    for (const removal of tainted) {
      const { name } = removal.node;
      await attempt(context, `remove ${name}`, () => carryOn(removal, pods.get(name) ?? []));
    }
  };
}
