import type { PlatformTasks } from '../../platform-tasks.ts';
import type { ObjectCache } from '../object-cache.ts';
import type { Kubelet } from './kubelet.ts';
import { hardTaints, isReady, millicoresOf, NODE_MILLICORES, NODES, type Node, PODS, type Pod } from './objects.ts';

/** Binds each pending pod to the fullest Node that has room for it, or else marks the pod as unschedulable. */
export function runScheduler({
  objectCache,
  platformTasks,
  kubelet,
}: {
  objectCache: ObjectCache;
  platformTasks: PlatformTasks;
  kubelet: Kubelet;
}) {
  const nodes = objectCache.of<Node>(NODES);
  const pods = objectCache.of<Pod>(PODS);
  const pending = new Map<string, Pod>();
  const used = new Map<string, number>();

  function account(pod: Pod | undefined, sign: number) {
    const node = pod?.spec.nodeName;
    if (pod && node) used.set(node, (used.get(node) ?? 0) + sign * millicoresOf(pod));
  }

  function isOpen(node: Node): boolean {
    const running = !kubelet.isOff(kubelet.machineOf(node.metadata.name));
    return running && isReady(node) && !node.spec?.unschedulable && hardTaints(node).length === 0;
  }

  function bestFit(pod: Pod, open: Node[]): string | undefined {
    const wanted = Object.entries(pod.spec.nodeSelector ?? {});
    const limit = NODE_MILLICORES - millicoresOf(pod);
    let best: { name: string; taken: number } | undefined;
    for (const { metadata } of open) {
      const taken = used.get(metadata.name) ?? 0;
      if (taken > limit || taken <= (best?.taken ?? -1)) continue;
      if (wanted.every(([key, value]) => metadata.labels?.[key] === value)) best = { name: metadata.name, taken };
    }
    return best?.name;
  }

  async function schedule() {
    const open = [...nodes.all()].filter(isOpen);
    for (const [name, pod] of [...pending]) {
      const node = bestFit(pod, open);
      if (node !== undefined) {
        const target = { apiVersion: 'v1', kind: 'Node', name: node };
        await pods.post(name, 'binding', { apiVersion: 'v1', kind: 'Binding', metadata: { name }, target });
        await pods.patch(name, { status: { phase: 'Running' } }, 'status');
      } else if (!pod.status?.conditions?.some(({ reason }) => reason === 'Unschedulable')) {
        const conditions = [{ type: 'PodScheduled', status: 'False', reason: 'Unschedulable' }];
        await pods.patch(name, { status: { conditions } }, 'status');
      }
    }
  }

  function wake() {
    if (pending.size > 0) platformTasks.schedule({ key: 'scheduler', run: schedule });
  }

  nodes.subscribe(wake);
  pods.subscribe((pod, previous, name) => {
    account(previous, -1);
    account(pod, +1);
    if (pod && !pod.spec.nodeName) pending.set(name, pod);
    else pending.delete(name);
    if (!pod || !previous) wake();
  });
}
