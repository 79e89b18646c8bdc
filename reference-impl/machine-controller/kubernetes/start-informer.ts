import { ListWatch } from '@kubernetes/client-node/dist/cache.js';
import type { Watch } from '@kubernetes/client-node/dist/watch.js';
import type { Environment } from '../../environment.ts';
import type { Api } from './api.ts';
import type { Resource } from './resource.ts';

export interface List {
  items: readonly Resource[];
  metadata: { resourceVersion: string };
}

/** Keeps a cache of one collection. The result reads it, and gives nothing until the first list has arrived. */
export function startInformer(
  { clock, intervalMs, log }: Environment,
  api: Api,
  path: string,
  onChange: () => void,
): () => List | undefined {
  // The library's own Watch opens sockets, so it is replaced with one that uses the environment's transport.
  const watcher: Pick<Watch, 'watch'> = {
    async watch(_path, { resourceVersion }, onEvent, onEnd) {
      api
        .watch(`${path}?watch=true&resourceVersion=${resourceVersion}`, onEvent)
        .then(
          () => null,
          (error: unknown) => error,
        )
        // ListWatch reconnects with no pause of its own.
        .then((error) => clock.after(intervalMs, () => onEnd(error)))
        .catch(log);
      return new AbortController();
    },
  };
  const list = () => api.send<{ items: [] }>('GET', path).finally(onChange);
  const informer = new ListWatch(path, watcher as Watch, list, false);
  const start = () => void informer.start();

  informer.on('change', onChange);
  informer.on('error', (error) => {
    log(`watching ${path}: ${error}`);
    clock.after(intervalMs, start);
  });
  start();

  return () => {
    const resourceVersion = informer.latestResourceVersion();
    if (!resourceVersion) return undefined;
    return { items: informer.list() as unknown as Resource[], metadata: { resourceVersion } };
  };
}
