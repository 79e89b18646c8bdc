import { isTainted, type Node } from '../node.ts';
import type { NodeTemplate } from '../node-template.ts';
import type { Pod } from '../pod.ts';
import { covers, minus, plus, type Resources } from '../resources.ts';
import { type Taint, tolerates } from '../taints.ts';

/** The free part of a node, real or still to come. */
export interface Bin {
  labels: Record<string, string>;
  taints: Taint[];
  free: Resources;
  /** How many pods the plan has put here. */
  promised: number;
  closed: boolean;
}

export type Room = ReturnType<typeof createRoom>;

export function binOf({ allocatable, labels, taints }: NodeTemplate, pods: Pod[]): Bin {
  const free = pods.map((pod) => pod.requests).reduce(minus, allocatable);
  return { labels, taints, free, promised: 0, closed: false };
}

export function fits(pod: Pod, bin: Bin): boolean {
  if (bin.closed || !covers(bin.free, pod.requests)) return false;
  if (!bin.taints.every((taint) => tolerates(pod.tolerations, taint))) return false;
  return Object.entries(pod.nodeSelector).every(([key, value]) => bin.labels[key] === value);
}

/** The larger of the shares of CPU and memory that the node's pods request. Daemons do not count. */
export function utilisation({ pods, allocatable }: Node): number {
  function share(resource: keyof Resources) {
    const requested = pods.reduce((sum, pod) => sum + (pod.kind === 'daemon' ? 0 : pod.requests[resource]), 0);
    return requested === 0 ? 0 : requested / allocatable[resource];
  }
  return Math.max(share('cpu'), share('memory'));
}

/**
 * First-fit packing onto the nodes that take pods, fullest first so that idle ones stay idle. A bin that refused a pod
 * refuses the next of that shape too, so each shape passes over the bins once. One that regains room is listed again.
 */
export function createRoom(nodes: Node[]) {
  const byNode = new Map(
    nodes
      .filter((node) => node.ready && !node.cordoned && !isTainted(node))
      .map((node) => ({ node, used: utilisation(node) }))
      .sort((a, b) => b.used - a.used)
      .map(({ node }) => [node, binOf(node, node.pods)]),
  );
  const bins = [...byNode.values()];
  const cursors = new Map<string, number>();

  function place(pod: Pod): Bin | undefined {
    const shape = JSON.stringify([pod.requests, pod.nodeSelector, pod.tolerations]);
    let index = cursors.get(shape) ?? 0;
    let bin = bins[index];
    while (bin && !fits(pod, bin)) bin = bins[++index];
    cursors.set(shape, index);
    if (!bin) return undefined;
    bin.free = minus(bin.free, pod.requests);
    bin.promised++;
    return bin;
  }

  function placeAllOrNone(pods: Pod[]): boolean {
    const placed: [Pod, Bin][] = [];
    for (const pod of pods) {
      const bin = place(pod);
      if (!bin) break;
      placed.push([pod, bin]);
    }
    if (placed.length === pods.length) return true;
    for (const [pod, bin] of placed) {
      bin.free = plus(bin.free, pod.requests);
      bin.promised--;
      bins.push(bin);
    }
    return false;
  }

  return {
    place,
    add: (bin: Bin) => void bins.push(bin),
    /** Finds other homes for a node's pods and takes the node out of the plan, or changes nothing. */
    vacate(node: Node): boolean {
      const movable = node.pods.filter((pod) => pod.kind === 'movable');
      const own = byNode.get(node);
      if (!own) return placeAllOrNone(movable);
      if (own.promised > 0) return false;
      own.closed = true;
      if (placeAllOrNone(movable)) return true;
      own.closed = false;
      bins.push(own);
      return false;
    },
  };
}
