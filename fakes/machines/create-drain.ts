import type { Kubelet } from '../kubernetes/actors/kubelet.ts';
import { loadOf, type Node, PODS, type Pod } from '../kubernetes/actors/objects.ts';
import type { ObjectCache } from '../kubernetes/object-cache.ts';
import type { PlatformTasks } from '../platform-tasks.ts';
import { isDeleting } from './ownership.ts';
import type { Work } from './reconciler.ts';

/** Cluster API's `drainRetryInterval`, and also Gardener's `PodEvictionRetryInterval`. */
const EVICTION_RETRY_MS = 20_000;

/** The pods that a drain must remove from a machine: all but those of DaemonSets. */
export const podsToDrain = (kubelet: Kubelet, machine: string) =>
  kubelet.pods(machine).filter((pod) => loadOf(pod) !== 'daemon');

const isUnreachable = ({ status }: Node) =>
  status?.conditions?.some(({ type, status }) => type === 'Ready' && status === 'Unknown');

interface DrainOptions {
  /** Of the cluster that has the Nodes and pods. */
  objectCache: ObjectCache;
  kubelet: Kubelet;
  platformTasks: PlatformTasks;
  /** Called when the drain of this machine may have a new step. */
  look(machine: string): void;
}

/**
 * Returns the function that gives the next step of a machine's drain. A drain cordons the Node, evicts its pods, and
 * asks again for those that a budget refuses. It is `over` when they have stopped, or when its timeout has run out.
 */
export function createDrain({ objectCache, kubelet, platformTasks, look }: DrainOptions) {
  const states = new Map<string, 'evicted' | 'may-retry' | 'over'>();

  objectCache.of<Pod>(PODS).subscribe((pod, previous) => {
    const node = (pod ?? previous)?.spec.nodeName;
    if (node && states.has(kubelet.machineOf(node))) look(kubelet.machineOf(node));
  });

  function enter(state: 'may-retry' | 'over', machine: string, delayMs: number) {
    function run() {
      states.set(machine, state);
      look(machine);
    }
    platformTasks.schedule({ key: `drain/${state}/${machine}`, delayMs, run });
  }

  function end(machine: string): 'over' {
    states.set(machine, 'over');
    for (const state of ['may-retry', 'over']) platformTasks.cancel(`drain/${state}/${machine}`);
    return 'over';
  }

  async function evict(machine: string, timeoutMs?: number) {
    if (timeoutMs) enter('over', machine, timeoutMs);
    states.set(machine, 'evicted');
    enter('may-retry', machine, EVICTION_RETRY_MS);
    await kubelet.drain(machine);
    look(machine);
  }

  return (machine: string, timeoutMs: number | undefined): Work | 'waiting' | 'over' => {
    const node = kubelet.node(machine);
    const state = states.get(machine);
    if (!node || state === 'over') return end(machine);
    if (!state) return () => evict(machine, timeoutMs);
    // No kubelet would ever confirm that the pods of an unreachable Node have stopped, so they are not waited for.
    const pods = podsToDrain(kubelet, machine).filter((pod) => !(isUnreachable(node) && isDeleting(pod)));
    if (pods.length === 0) return end(machine);
    return state === 'may-retry' && !pods.every(isDeleting) ? () => evict(machine) : 'waiting';
  };
}
