import type { Environment } from '../../environment.ts';
import { type Api, ApiError } from './api.ts';
import type { Resource } from './resource.ts';

/** The server's answer to a watch from a version that it no longer remembers. */
const GONE = 410;

export interface List {
  items: readonly Resource[];
  metadata: { resourceVersion: string };
}

const keyOf = ({ metadata }: Resource) => `${metadata.namespace}/${metadata.name}`;

/**
 * Keeps a cache of one collection up to date: it lists once, then watches from the version of that list. The returned
 * function reads the cache, and gives nothing while there is no list to build on.
 */
export function startInformer(
  { clock, intervalMs, log }: Environment,
  api: Api,
  path: string,
  onChange: () => void,
): () => List | undefined {
  let objects = new Map<string, Resource>();
  let resourceVersion: string | undefined;

  function replace({ items, metadata }: List) {
    objects = new Map(items.map((object) => [keyOf(object), object]));
    resourceVersion = metadata.resourceVersion;
    onChange();
  }

  function apply(type: string, payload: unknown) {
    if (type === 'ERROR') {
      if ((payload as { code?: number }).code === GONE) resourceVersion = undefined;
      return;
    }
    const object = payload as Resource;
    resourceVersion = object.metadata.resourceVersion;
    if (type === 'DELETED') objects.delete(keyOf(object));
    else objects.set(keyOf(object), object);
    onChange();
  }

  async function listAndWatch() {
    if (!resourceVersion) replace(await api.send<List>('GET', path).finally(onChange));
    await api.watch(`${path}?watch=true&resourceVersion=${resourceVersion}`, apply);
  }

  function onError(error: unknown) {
    if (error instanceof ApiError && error.code === GONE) resourceVersion = undefined;
    else log(`watching ${path}: ${error}`);
  }

  function start() {
    void listAndWatch()
      .catch(onError)
      .then(() => clock.after(intervalMs, start));
  }

  start();
  return () => (resourceVersion ? { items: [...objects.values()], metadata: { resourceVersion } } : undefined);
}
