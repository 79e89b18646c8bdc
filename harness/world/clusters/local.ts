import { UsageError } from '../../model/usage-error.ts';
import { runToEnd } from '../../system/processes/run-to-end.ts';
import type { Cluster, ClusterSettings } from './cluster.ts';
import { findBinaries } from './server/find-binaries.ts';
import { startLocalControlPlane } from './server/start-local-control-plane.ts';
import { hostTenancies } from './tenancy/host-tenancies.ts';

export async function start(_settings: ClusterSettings, signal?: AbortSignal): Promise<Cluster> {
  const server = await startLocalControlPlane({ signal });
  return hostTenancies({ name: 'local', server, needsServiceAccount: false, stop: server.stop });
}

export async function check(): Promise<string> {
  const { apiServer, etcd } = findBinaries();
  return (await Promise.all([apiServer, etcd].map(describe))).join(', ');
}

async function describe(program: string): Promise<string> {
  const { succeeded, how, stdout } = await runToEnd({ command: [program, '--version'], env: {} });
  if (!succeeded) throw new UsageError(`${program} --version fails (${how}). Get a build for this machine.`);
  return `${program} ${/v?\d+\.\d+\S*/.exec(stdout.join(' '))?.[0] ?? '(unknown version)'}`;
}
