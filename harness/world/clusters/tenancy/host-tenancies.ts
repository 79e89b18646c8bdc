import type { Cluster, Tenancy } from '../cluster.ts';
import { must } from '../must.ts';
import type { Connection } from '../server/connect.ts';
import type { Definition } from './definitions.ts';
import { createScopes } from './discovery.ts';
import { openTenancy } from './open-tenancy.ts';
import { shareDefinitions } from './share-definitions.ts';

export interface Host {
  name: string;
  server: Connection;
  needsServiceAccount: boolean;
  /** Removes the server, or all that was put on it. Called once, also when hosting fails to begin. */
  stop(): Promise<void>;
}

/** Makes a `Cluster` of any real API server. */
export async function hostTenancies({ name, server, needsServiceAccount, stop }: Host): Promise<Cluster> {
  const { api } = server;
  const { gitVersion } = await must<{ gitVersion: string }>(api, { method: 'GET', path: '/version' }).catch(
    async (error) => {
      await stop();
      throw error;
    },
  );
  const acquireDefinitions = shareDefinitions(api);
  const builtInScopes = createScopes(api);
  let stopped = false;

  async function lease(definitions: readonly Definition[]): Promise<Tenancy> {
    if (stopped) throw new Error(`The ${name} cluster has been stopped.`);
    const leave = await acquireDefinitions(definitions);
    const ownGroups = new Set(definitions.map(({ spec }) => spec.group));
    const tenancy = await openTenancy(server, {
      needsServiceAccount,
      ownGroups,
      async isNamespaced(kind) {
        if (!ownGroups.has(kind.group)) return builtInScopes(kind);
        const own = definitions.find(({ spec }) => spec.group === kind.group && spec.names.plural === kind.resource);
        return own && own.spec.scope === 'Namespaced';
      },
    }).catch((error) => {
      leave();
      throw error;
    });
    return { ...tenancy, release: once(() => (stopped ? Promise.resolve() : tenancy.release()).finally(leave)) };
  }

  return {
    name,
    version: gitVersion,
    real: true,
    died: server.died,
    lease: ({ definitions }) => lease(definitions as readonly Definition[]),
    stop: once(() => {
      stopped = true;
      return stop();
    }),
  };
}

function once(work: () => Promise<void>): () => Promise<void> {
  let done: Promise<void> | undefined;
  return () => {
    done ??= work();
    return done;
  };
}
