import pLimit from 'p-limit';
import type { ApiServer, KubeObject } from '../../../../fakes/kubernetes/api.ts';
import { must } from '../must.ts';
import { poll } from '../server/poll.ts';

/** Half of what a connection allows, so that the runs still under way do not queue behind a large purge. */
const DELETES_IN_FLIGHT = 8;

/** Deletes all that a path lists. */
export async function purge(api: ApiServer, collection: string): Promise<void> {
  const [path] = collection.split('?');
  const list = async () =>
    (await must<{ items?: KubeObject[] }>(api, { method: 'GET', path: collection }, [404, 405])).items ?? [];
  const isEmptied = async () => {
    const objects = await list();
    await deleteAtOnce(api, objects, () => `${path}`);
    return objects.length === 0 || (await list()).length === 0;
  };
  await poll(`${path} to be emptied`, isEmptied);
}

/** Deletes objects with no controller's help: there is no grace period, and finalizers are taken off. */
export async function deleteAtOnce(
  api: ApiServer,
  objects: KubeObject[],
  collectionOf: (object: KubeObject) => string,
): Promise<void> {
  // Some kinds orphan their dependents by default, which adds a finalizer for the garbage collector.
  const options = { apiVersion: 'v1', kind: 'DeleteOptions', gracePeriodSeconds: 0, propagationPolicy: 'Background' };
  await pLimit(DELETES_IN_FLIGHT).map(objects, async (object) => {
    const path = `${collectionOf(object)}/${encodeURIComponent(object.metadata.name)}`;
    if (object.metadata.finalizers?.length) await must(api, { ...REMOVE_FINALIZERS, path }, [404]);
    await must(api, { method: 'DELETE', path, body: options }, [404, 409]);
  });
}

const REMOVE_FINALIZERS = {
  method: 'PATCH',
  contentType: 'application/merge-patch+json',
  body: { metadata: { finalizers: null } },
};

/** Does the namespace controller's last step for it, so the namespace must have been emptied. */
export async function removeNamespace(api: ApiServer, name: string): Promise<void> {
  const path = `/api/v1/namespaces/${name}`;
  await poll(`namespace ${name} to go`, async () => {
    await must(api, { method: 'DELETE', path }, [404, 409]);
    const { status, body } = await api.call({ method: 'GET', path });
    if (status === 404) return true;
    const finalized = { ...(body as KubeObject), spec: { finalizers: [] } };
    await must(api, { method: 'PUT', path: `${path}/finalize`, body: finalized }, [404, 409]);
    return (await api.call({ method: 'GET', path })).status === 404;
  });
}
