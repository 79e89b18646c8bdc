import type { Readable } from 'node:stream';
import type { ApiServer } from '../../../../fakes/kubernetes/api.ts';
import type { Tenancy } from '../cluster.ts';
import { must } from '../must.ts';
import type { Connection } from '../server/connect.ts';
import { poll } from '../server/poll.ts';
import { type Send, toApiServer } from '../server/wire.ts';
import { type Confinement, confine } from './confine.ts';
import { TENANCY_LABEL } from './labels.ts';
import { newNodeSuffix } from './node-suffix.ts';
import { purge, removeNamespace } from './purge.ts';

interface TenancyOptions extends Pick<Confinement, 'ownGroups' | 'isNamespaced'> {
  /** Whether the server refuses pods until their namespace has its default service account. */
  needsServiceAccount: boolean;
}

export async function openTenancy({ api, send }: Connection, options: TenancyOptions): Promise<Tenancy> {
  const suffix = newNodeSuffix();
  const namespace = `scalesafe${suffix}`;
  const collections = new Set<string>();
  const confined = confine(send, { ...options, namespace, suffix, onCreate: (path) => collections.add(path) });
  const gate = createGate(confined, namespace);
  const tenancy = {
    api: toApiServer(gate.send),
    namespace,
    nodeSuffix: suffix,
    async release() {
      await gate.close();
      await Promise.all([...collections].map((collection) => purge(api, collection)));
      await removeNamespace(api, namespace);
    },
  };
  const metadata = { name: namespace, labels: { [TENANCY_LABEL]: namespace } };
  await must(api, { method: 'POST', path: '/api/v1/namespaces', body: { metadata } });
  if (options.needsServiceAccount) await createServiceAccount(tenancy.api, namespace);
  return tenancy;
}

/**
 * Tracks the requests of a tenancy. Once `close` resolves, no watch is open and no write is in flight, so nothing can
 * recreate what is purged afterwards.
 */
function createGate(send: Send, namespace: string): { send: Send; close(): Promise<void> } {
  const pending = new Set<Promise<unknown>>();
  const watches = new Set<Readable>();
  let closed = false;
  return {
    async send(request) {
      if (closed) throw new Error(`The run in namespace ${namespace} has ended.`);
      request.signal?.throwIfAborted();
      // The server may commit a write whose caller has hung up, so writes are always seen through.
      const sent = send(request.method === 'GET' ? request : { ...request, signal: undefined });
      pending.add(sent);
      const reply = await sent.finally(() => pending.delete(sent));
      const { stream } = reply;
      if (closed) stream?.destroy();
      else if (stream) watches.add(stream.once('close', () => watches.delete(stream)));
      return reply;
    },
    async close() {
      closed = true;
      for (const watch of watches) watch.destroy();
      await Promise.allSettled(pending);
    },
  };
}

/** Creates the namespace's default service account, because the fence keeps out the controller that normally does. */
function createServiceAccount(api: ApiServer, namespace: string): Promise<void> {
  const body = { metadata: { name: 'default' }, automountServiceAccountToken: false };
  const call = { method: 'POST', path: `/api/v1/namespaces/${namespace}/serviceaccounts`, body };
  // Admission reads namespaces from a cache, and answers 404 until this one is in it.
  return poll(`namespace ${namespace} to take objects`, async () => (await must(api, call, [404])).kind !== 'Status');
}
