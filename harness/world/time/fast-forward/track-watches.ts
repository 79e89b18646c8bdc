import type { KubeObject } from '../../../../fakes/kubernetes/api.ts';
import type { Target } from '../../../../fakes/kubernetes/target.ts';
import { TIMEOUTS } from '../../../model/timeouts.ts';
import type { RunClock } from '../run-clock.ts';

interface Watch {
  resource: string;
  /** It has a selector, so the server may rightly keep a change from it. */
  filtered: boolean;
  /** The newest resource version that it has been sent. Within a resource, events come in this order. */
  version: number;
  deleted: Set<string>;
  /** Each is called at every event, and ends its wait once the event that it waits for has come. */
  waits: Set<(closed: boolean) => void>;
}

const keyOf = ({ group, resource }: Target) => `${group}/${resource}`;

/**
 * A watch event leaves a real server some time after the reply to the write that caused it. This keeps the clock from
 * jumping until each open watch has been sent the changes that replies have shown.
 */
export function createWatchTracker(namespace: string, clock: RunClock) {
  const watches = new Set<Watch>();
  /** The last known version of each object that exists. */
  const versions = new Map<string, number>();

  function expect(target: Target, hasCome: (watch: Watch) => boolean) {
    for (const watch of watches) {
      if (watch.resource !== keyOf(target) || hasCome(watch)) continue;
      const waiting = new Promise<void>((resolve) => {
        const end = (regardless: boolean) => {
          if (!regardless && !hasCome(watch)) return;
          clearTimeout(timer);
          watch.waits.delete(end);
          resolve();
        };
        const timer = setTimeout(end, TIMEOUTS.watchEvent[watch.filtered ? 'filtered' : 'certain'], true).unref();
        watch.waits.add(end);
      });
      void clock.during(waiting);
    }
  }

  return {
    noteReply(target: Target, status: number, body: Partial<KubeObject> | undefined) {
      const name = target.name ?? body?.metadata?.name;
      const key = `${keyOf(target)}/${name}`;
      const version = Number(body?.metadata?.resourceVersion);
      if (status === 404 && !target.subresource && versions.delete(key)) {
        expect(target, ({ deleted }) => deleted.has(`${name}`));
      } else if (name && status < 300 && version > (versions.get(key) ?? 0)) {
        // Reading an object for the first time shows no change.
        const isNews = versions.has(key) || target.verb !== 'get';
        versions.set(key, version);
        if (isNews) expect(target, (watch) => watch.version >= version);
      }
    },
    open(target: Target, { searchParams: query }: URL) {
      const elsewhere = (target.namespace ?? namespace) !== namespace;
      const watch: Watch = {
        resource: keyOf(target),
        filtered: elsewhere || Boolean(target.name || query.get('labelSelector') || query.get('fieldSelector')),
        version: Number(query.get('resourceVersion')),
        deleted: new Set(),
        waits: new Set(),
      };
      watches.add(watch);
      return {
        noteEvent({ type, object }: { type: string; object?: Partial<KubeObject> }) {
          watch.version = Math.max(watch.version, Number(object?.metadata?.resourceVersion ?? 0));
          if (type === 'DELETED') watch.deleted.add(`${object?.metadata?.name}`);
          for (const end of [...watch.waits]) end(false);
        },
        close() {
          watches.delete(watch);
          for (const end of [...watch.waits]) end(true);
        },
      };
    },
  };
}
