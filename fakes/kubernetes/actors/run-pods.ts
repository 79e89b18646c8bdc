import type { PlatformTasks } from '../../platform-tasks.ts';
import type { Clock } from '../../time/clock.ts';
import type { ObjectCache } from '../object-cache.ts';
import { conditionOf, isReady, NODES, type Node, PODS, POOL_LABEL, type Pod } from './objects.ts';
import { REPLACES, readyAfterMs, runningStatus, stopsAfterMs } from './pod-object.ts';

interface RunPodsOptions {
  objectCache: ObjectCache;
  platformTasks: PlatformTasks;
  clock: Clock;
  machineOf(nodeName: string): string;
  isOff(machine: string): boolean;
  boundPods(machine: string): Pod[];
}

/** The part of a kubelet that starts pods, reports their readiness and stops them. Returns the function that starts one. */
export function runPods({ objectCache, platformTasks, clock, machineOf, isOff, boundPods }: RunPodsOptions) {
  const nodes = objectCache.of<Node>(NODES);
  const pods = objectCache.of<Pod>(PODS);
  const warmingUp = new Set<string>();
  /** The keys of each terminating pod's tasks: one for each grace period that it has been given. */
  const stopTasks = new Map<string, Set<string>>();

  const nodeOf = (pod: Pod) => nodes.get(pod.spec.nodeName ?? '');
  const readiness = (node: Node | undefined) => conditionOf(node, 'Ready')?.status;
  const placeOf = (pod: Pod) => ({
    pool: nodeOf(pod)?.metadata.labels?.[POOL_LABEL],
    machine: machineOf(pod.spec.nodeName ?? ''),
  });

  async function reportStatus(name: string) {
    const pod = pods.get(name);
    if (!pod) return;
    const node = nodeOf(pod);
    const ready = !warmingUp.has(name) && (!node || isReady(node));
    if (pod.status?.phase !== 'Running' || isReady(pod) !== ready)
      await pods.patch(name, { status: runningStatus(pod, ready, clock.now()) }, 'status');
  }

  async function start(name: string, { warm } = { warm: false }) {
    const pod = pods.get(name);
    if (!pod) return;
    const predecessor = pods.get(pod.metadata.annotations?.[REPLACES] ?? '');
    if (!warm && (predecessor || readyAfterMs(pod) > 0)) {
      warmingUp.add(name);
      platformTasks.schedule({
        key: `kubelet/ready/${name}`,
        delayMs: readyAfterMs(pod),
        // A stalled drain stands for a slow hand-over, in which the new pod is not Ready before the old one has stopped.
        ...(predecessor && { stage: 'drain', ...placeOf(predecessor) }),
        run() {
          warmingUp.delete(name);
          return reportStatus(name);
        },
      });
    }
    await reportStatus(name);
  }

  function stop(pod: Pod) {
    const { name, deletionGracePeriodSeconds: grace = 0 } = pod.metadata;
    const key = `kubelet/stop/${name}/${grace}`;
    const place = placeOf(pod);
    stopTasks.set(name, (stopTasks.get(name) ?? new Set()).add(key));
    platformTasks.schedule({
      key,
      stage: 'drain',
      ...place,
      delayMs: Math.min(stopsAfterMs(pod), grace * 1000),
      // Only its kubelet completes a pod's deletion, so on a dead or unreachable Node the pod stays Terminating.
      needed: () => !isOff(place.machine) && readiness(nodeOf(pod)) !== 'Unknown',
      run: () => pods.delete(name, { gracePeriodSeconds: 0 }),
    });
  }

  pods.subscribe((pod, _previous, name) => {
    if (pod?.metadata.deletionTimestamp && pod.spec.nodeName) stop(pod);
    if (pod) return;
    for (const key of [`kubelet/ready/${name}`, ...(stopTasks.get(name) ?? [])]) platformTasks.cancel(key);
    stopTasks.delete(name);
    warmingUp.delete(name);
  });

  nodes.subscribe((node, previous, name) => {
    if (!node || !previous || readiness(node) === readiness(previous)) return;
    const bound = () => boundPods(machineOf(name));
    for (const pod of bound()) if (pod.metadata.deletionTimestamp) stop(pod);
    platformTasks.schedule({
      key: `kubelet/readiness/${name}`,
      async run() {
        for (const pod of bound()) await reportStatus(pod.metadata.name);
      },
    });
  });

  return start;
}
