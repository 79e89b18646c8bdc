import { createBackOff } from './back-off.ts';
import { type Budget, isHeldByBudget } from './budget.ts';
import { attempt, type Context } from './context.ts';
import { type DrainState, drain, isStuck } from './drain.ts';
import type { Kubernetes } from './kubernetes.ts';
import { isTainted, type Node, taint } from './node.ts';
import { type Pod, parsePods, podsByNode } from './pod.ts';

/** The pieces of a drain that a defect can replace. The autoscaler and the provisioner share them. */
export interface DrainParts {
  listPods(kubernetes: Kubernetes): Promise<Pod[]>;
  listBudgets(kubernetes: Kubernetes): Promise<Budget[]>;
  /** The pods to drain by, once the nodes are tainted. `planned` are those that the plan was made with. */
  podsAfterTaint(list: () => Promise<Pod[]>, planned: Pod[]): Promise<Pod[]>;
  isStuck(pods: Pod[], unchangedMs: number): boolean;
  drain(kubernetes: Kubernetes, pods: Pod[]): Promise<DrainState>;
}

export const soundDrainParts: DrainParts = {
  listPods: async (kubernetes) => parsePods(await kubernetes.listPods()),
  listBudgets: (kubernetes) => kubernetes.listBudgets(),
  // The scheduler can bind a pod until the taint commits, so only a later list shows what is on a node.
  podsAfterTaint: (list) => list(),
  isStuck,
  drain,
};

export type Drainer = ReturnType<typeof createDrainer>;

/** Empties tainted nodes over several loops. What it remembers only serves to give up, so a restart may forget it. */
export function createDrainer(context: Omit<Context, 'poolNames'>, parts: DrainParts) {
  const { kubernetes, environment } = context;
  const undrainable = createBackOff();
  /** For each node whose evictions are being refused: how many pods it has, and since when it has had that many. */
  const refusals = new Map<string, { pods: number; since: number }>();

  function noteRefusal(node: string, pods: Pod[]) {
    const now = environment.clock.now();
    const last = refusals.get(node);
    const since = last?.pods === pods.length ? last.since : now;
    refusals.set(node, { pods: pods.length, since });
    if (parts.isStuck(pods, now - since)) undrainable.start(node);
  }

  return {
    /** Call it once a loop. */
    tick: undrainable.tick,
    forget: (node: Node) => void refusals.delete(node.name),

    /** An exhausted budget keeps a drain from beginning. It does not end one, since the drain's own evictions use it up. */
    mustStay: (node: Node, budgets: Budget[]): boolean =>
      undrainable.has(node.name) || (!isTainted(node) && node.pods.some((pod) => isHeldByBudget(pod, budgets))),

    /**
     * Taints the nodes, and returns the pods that each tainted one then has. All are tainted before any is drained, so
     * that no evicted pod lands on the next to go.
     */
    async close(nodes: Node[]): Promise<Map<Node, Pod[]>> {
      for (const node of nodes.filter((one) => !isTainted(one)))
        await attempt(context, `taint ${node.name}`, () => taint(kubernetes, node, environment.clock.now()));
      const tainted = nodes.filter(isTainted);
      if (tainted.length === 0) return new Map();
      const planned = tainted.flatMap(({ pods }) => pods);
      const pods = podsByNode(await parts.podsAfterTaint(() => parts.listPods(kubernetes), planned));
      return new Map(tainted.map((node) => [node, pods.get(node.name) ?? []]));
    },

    /** Evicts what it can of `pods`, which were listed after the taint, and says whether the node is empty. */
    async empty(node: Node, pods: Pod[]): Promise<boolean> {
      // A pod that was bound just before the taint has no place in the plan, so the drain waits for the next loop's plan.
      const planned = new Map(node.pods.map((pod) => [pod.uid, pod.kind]));
      if (pods.some((pod) => pod.kind !== 'daemon' && pod.kind !== planned.get(pod.uid))) return false;

      const state = await parts.drain(kubernetes, pods);
      if (state === 'refused') noteRefusal(node.name, pods);
      else refusals.delete(node.name);
      return state === 'empty';
    },
  };
}
