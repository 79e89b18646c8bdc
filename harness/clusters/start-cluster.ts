import { UsageError } from '../usage-error.ts';
import type { Cluster } from './cluster.ts';

export const CLUSTER_NAMES = ['embedded', 'local', 'testcontainers', 'kind', 'kubeconfig'] as const;
export type ClusterName = (typeof CLUSTER_NAMES)[number];

export interface ClusterOptions {
  name: ClusterName;
}

/** Each kind is imported on demand, so that a run pays only for the one it uses. */
export async function startCluster(options: ClusterOptions, signal?: AbortSignal): Promise<Cluster> {
  signal?.throwIfAborted();
  switch (options.name) {
    case 'embedded':
      return (await import('./embedded.ts')).startEmbedded();
    default:
      throw new UsageError(`There is no cluster "${options.name}". Use one of: ${CLUSTER_NAMES.join(', ')}.`);
  }
}
