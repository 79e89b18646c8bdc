import { deleteAll, isDeleting } from '../machines/ownership.ts';
import { reconciler, type Work } from '../machines/reconciler.ts';
import { setFinalizer } from '../machines/set-finalizer.ts';
import { CLUSTER_NAME, GROUP, isPaused, kindsOf } from './objects.ts';
import type { Site } from './site.ts';

const FINALIZER = `cluster.${GROUP}`;

/** Plays the Cluster's controller, as far as it concerns pools: a Cluster that is deleted takes them all with it. */
export function runCluster({ objectCache, platformTasks, version }: Site): void {
  const clusters = objectCache.of(kindsOf(version).clusters);
  const deployments = objectCache.of(kindsOf(version).deployments);

  function next(name: string): Work | undefined {
    const cluster = clusters.get(name);
    if (!cluster || isPaused(cluster, cluster)) return undefined;
    if (!isDeleting(cluster)) return setFinalizer(clusters, cluster, FINALIZER, true);
    const pools = [...deployments.all()];
    if (pools.length === 0) return setFinalizer(clusters, cluster, FINALIZER, false);
    return deleteAll(pools, ({ metadata }) => deployments.delete(metadata.name));
  }

  const look = reconciler({ platformTasks, id: 'cluster', next, stalledAs: () => ({ stage: 'reconcile' }) });
  for (const objects of [clusters, deployments]) objects.subscribe(() => next(CLUSTER_NAME) && look(CLUSTER_NAME));
}
