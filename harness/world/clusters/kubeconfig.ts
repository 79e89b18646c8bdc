import { UsageError } from '../../model/usage-error.ts';
import type { Cluster, ClusterSettings } from './cluster.ts';
import { connect } from './server/connect.ts';
import { inspect } from './shared/inspect.ts';
import { joinCluster } from './shared/join-cluster.ts';
import { readKubeconfig } from './shared/read-kubeconfig.ts';

export function start(settings: ClusterSettings, signal?: AbortSignal): Promise<Cluster> {
  return joinCluster({ name: 'kubeconfig', ...locate(settings), signal });
}

export async function check(settings: ClusterSettings): Promise<string> {
  const { kubeconfig, where } = locate(settings);
  const endpoint = await readKubeconfig(kubeconfig);
  const { api, close } = connect(endpoint);
  const { version } = await inspect(api, where).finally(close);
  return `Kubernetes ${version} at ${endpoint.url}`;
}

function locate({ kubeconfig }: ClusterSettings) {
  if (kubeconfig) return { kubeconfig, where: `The cluster in ${kubeconfig}` };
  throw new UsageError('Name a disposable cluster with --kubeconfig FILE. Your current context is never used.');
}
