import { collectGarbage } from '../machines/collect-garbage.ts';
import { kindsOf } from './objects.ts';
import type { Site } from './site.ts';

/** Deletes what a Cluster, a deployment, a set or a Machine owned, when it goes without its controller's clean-up. */
export function runGarbageCollector({ objectCache, platformTasks, version }: Site): void {
  const { clusters, deployments, sets, machines, servers } = kindsOf(version);
  const chain = [clusters, deployments, sets, machines, servers].map((kind) => objectCache.of(kind));
  collectGarbage(platformTasks, chain);
}
