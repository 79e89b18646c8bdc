import type { Budget } from './budget.ts';
import type { Context } from './context.ts';
import { type Node, parseNode } from './node.ts';
import type { Parts } from './parts.ts';
import { type Pod, podsByNode } from './pod.ts';
import type { Pool, Provider } from './provider.ts';

export interface Snapshot {
  nodes: Node[];
  /** Pods that the scheduler has found no node for. */
  pending: Pod[];
  pools: Pool[];
  budgets: Budget[];
}

/** All that a loop decides on. If any of it cannot be read, the loop decides nothing. */
export async function takeSnapshot(context: Context, provider: Provider, parts: Parts): Promise<Snapshot> {
  const { kubernetes, environment } = context;
  const listed = await kubernetes.listNodes();
  const pods = await parts.listPods(kubernetes);
  const byNode = podsByNode(pods);
  const nodes = listed.map((node) => parseNode(node, byNode, environment.clock.now()));
  const byProviderId = new Map(nodes.flatMap((node) => (node.providerId ? [[node.providerId, node] as const] : [])));
  return {
    nodes,
    pending: pods.filter(({ unschedulable, kind }) => unschedulable && (kind === 'pinned' || kind === 'movable')),
    pools: await provider.readPools(byProviderId),
    budgets: pods.some(({ kind }) => kind === 'movable') ? await parts.listBudgets(kubernetes) : [],
  };
}
