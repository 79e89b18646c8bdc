import type { Cluster } from '../cluster.ts';
import { connect } from '../server/connect.ts';
import { hostTenancies } from '../tenancy/host-tenancies.ts';
import { claim } from './claim.ts';
import { lowerFence, raiseFence } from './fence.ts';
import { inspect } from './inspect.ts';
import { readKubeconfig } from './read-kubeconfig.ts';
import { sweep } from './sweep.ts';

interface JoinOptions {
  name: string;
  kubeconfig: string;
  /** How messages name the cluster, at the start of a sentence. */
  where: string;
  signal?: AbortSignal;
}

/**
 * Uses an existing cluster, which has controllers of its own and outlives the command. Stopping leaves it as it was.
 */
export async function joinCluster({ name, kubeconfig, where, signal }: JoinOptions): Promise<Cluster> {
  const server = connect(await readKubeconfig(kubeconfig));
  const { api } = server;
  let unclaim: (() => Promise<void>) | undefined;

  async function stop() {
    try {
      if (unclaim)
        await sweep(api)
          .then(() => lowerFence(api))
          .finally(unclaim);
    } finally {
      server.close();
    }
  }

  try {
    const { username } = await inspect(api, where);
    signal?.throwIfAborted();
    unclaim = await claim(api, where);
    // The fence is raised before the sweep, because a fence left by a killed command may admit only another user, and
    // would refuse our deletes.
    await raiseFence(api, username);
    await sweep(api);
    signal?.throwIfAborted();
  } catch (error) {
    // The first failure is the one to report. The next command sweeps whatever is left.
    await stop().catch(() => {});
    throw error;
  }
  return hostTenancies({ name, server, needsServiceAccount: true, stop });
}
