import type { ActorContext } from './actor.ts';
import { runDisruptionController } from './disruption.ts';
import { runNodeLifecycle } from './node-lifecycle.ts';
import { runPodCollector } from './pod-collector.ts';
import { runScheduler } from './scheduler.ts';
import { runTaintEviction } from './taint-eviction.ts';

/** Starts the stand-ins for kube-scheduler and for the parts of kube-controller-manager that look after Nodes. */
export function runActors(context: ActorContext): void {
  runScheduler(context);
  runNodeLifecycle(context);
  runTaintEviction(context);
  runPodCollector(context);
  runDisruptionController(context);
}
