import { timestamp } from '../../time/clock.ts';
import type { ActorContext } from './actor.ts';
import { NODES, type Node, PODS, type Pod, withConditions } from './objects.ts';
import { secondsTolerated } from './taints.ts';

/** The reason in the DisruptionTarget condition of a pod that is deleted for a taint. */
export const TAINT_DELETION = 'DeletionByTaintManager';

/** Plays the taint eviction controller. Despite its name it deletes pods, so no disruption budget can stop it. */
export function runTaintEviction({ objectCache, platformTasks, kubelet, clock }: ActorContext): void {
  const nodes = objectCache.of<Node>(NODES);
  const pods = objectCache.of<Pod>(PODS);
  /** For each pod whose time is running, how many seconds it was given. */
  const allowances = new Map<string, number>();
  const noExecute = (node: Node | undefined) =>
    node?.spec?.taints?.filter(({ effect }) => effect === 'NoExecute') ?? [];

  async function remove(name: string) {
    const target = { type: 'DisruptionTarget', status: 'True', reason: TAINT_DELETION };
    const conditions = withConditions(pods.get(name), [target], timestamp(clock.now()));
    await pods.patch(name, { status: { conditions } }, 'status');
    await pods.delete(name);
  }

  function look(name: string) {
    const pod = pods.get(name);
    const taints = pod?.metadata.deletionTimestamp ? [] : noExecute(nodes.get(pod?.spec.nodeName ?? ''));
    const seconds = Math.min(...taints.map((taint) => secondsTolerated(taint, pod?.spec.tolerations)));
    if (seconds === (allowances.get(name) ?? Number.POSITIVE_INFINITY)) return;
    const key = `taint-eviction/${name}`;
    platformTasks.cancel(key);
    if (seconds === Number.POSITIVE_INFINITY) return void allowances.delete(name);
    allowances.set(name, seconds);
    platformTasks.schedule({ key, delayMs: seconds * 1000, run: () => remove(name) });
  }

  pods.subscribe((_pod, _previous, name) => look(name));
  nodes.subscribe((node, previous, name) => {
    if (noExecute(node).length + noExecute(previous).length === 0) return;
    for (const pod of kubelet.boundPods(kubelet.machineOf(name))) look(pod.metadata.name);
  });
}
