import { setTimeout as delay } from 'node:timers/promises';
import type { Cluster } from '../cluster.ts';
import { connect } from '../server/connect.ts';
import { type Send, toApiServer } from '../server/wire.ts';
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
  /** The cluster is deleted once the command ends, so Events that come late do not matter. */
  temporary?: boolean;
  signal?: AbortSignal;
}

/**
 * The node controller looks at the Nodes every 5 s, and then writes an Event about each that has gone. The fence stays
 * up this long after the last Node is deleted, to refuse those.
 */
const LATE_EVENTS_MS = 6000;

/**
 * Uses an existing cluster, which has controllers of its own and outlives the command. Stopping leaves it as it was.
 */
export async function joinCluster({ name, kubeconfig, where, temporary, signal }: JoinOptions): Promise<Cluster> {
  const connection = connect(await readKubeconfig(kubeconfig));
  let quietAt = 0;
  const send: Send = (request) =>
    connection.send(request).finally(() => {
      const deletesNode = request.method === 'DELETE' && request.url.pathname.startsWith('/api/v1/nodes');
      if (deletesNode && !temporary) quietAt = performance.now() + LATE_EVENTS_MS;
    });
  const api = toApiServer(send);
  const server = { ...connection, send, api };
  let unclaim: (() => Promise<void>) | undefined;

  async function cleanUp() {
    await sweep(api);
    await delay(Math.max(quietAt - performance.now(), 0));
    await lowerFence(api);
  }

  async function stop() {
    try {
      if (unclaim) await cleanUp().finally(unclaim);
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
