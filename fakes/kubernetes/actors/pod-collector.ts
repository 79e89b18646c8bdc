import type { ActorContext } from './actor.ts';
import { NODES, PODS } from './objects.ts';

/** How long Kubernetes waits for a missing Node to come back before it deletes the pods that were bound to it. */
const QUARANTINE_MS = 40_000;

/** Plays the pod garbage collector, which force-deletes the pods of a Node that no longer exists. */
export function runPodCollector({ objectCache, platformTasks, kubelet }: ActorContext): void {
  const pods = objectCache.of(PODS);

  function look(machine: string) {
    const key = `pod-collector/${machine}`;
    platformTasks.cancel(key);
    if (kubelet.node(machine) || kubelet.boundPods(machine).length === 0) return;
    platformTasks.schedule({
      key,
      // The pods of a machine that is off are dead already, and every removal would otherwise end with this wait.
      delayMs: kubelet.isOff(machine) ? 0 : QUARANTINE_MS,
      async run() {
        for (const { metadata } of kubelet.boundPods(machine))
          await pods.delete(metadata.name, { gracePeriodSeconds: 0 });
      },
    });
  }

  kubelet.onPowerOff(look);
  objectCache.of(NODES).subscribe((node, previous, name) => {
    if (!node || !previous) look(kubelet.machineOf(name));
  });
}
