import { seededRandom } from '../../../random.ts';
import { createVirtualClock } from '../../../time/virtual-clock.ts';
import { createKubernetes } from '../../create-kubernetes.ts';

export const PODS = '/api/v1/namespaces/default/pods';
export const MAPS = '/api/v1/namespaces/default/configmaps';
export const DEFINITIONS = '/apis/apiextensions.k8s.io/v1/customresourcedefinitions';

export const pod = (name, spec = {}, metadata = {}) => ({
  metadata: { name, ...metadata },
  spec: { containers: [{ name: 'main', image: 'app' }], ...spec },
});

/** A fresh server, with shorthands that resolve to the body of the reply. */
export function startServer(limits = {}) {
  const clock = createVirtualClock();
  const timers = new Set();
  const after = (ms, callback) => {
    const cancel = clock.after(ms, () => timers.delete(cancel) && callback());
    timers.add(cancel);
    return () => timers.delete(cancel) && cancel();
  };
  const api = createKubernetes({ clock: { now: clock.now, after }, random: seededRandom(1), limits });
  const send = (method) => async (path, body, type) =>
    (await api.call({ method, path, body, contentType: type && `application/${type}-patch+json` })).body;
  const fetch = (path, init) => api.fetch(new Request(`http://cluster${path}`, init));

  async function watch(path, init) {
    const reader = (await fetch(path, init)).body.getReader();
    /** Parses each chunk alone, and so also checks that it is one whole line. */
    async function next() {
      const { value } = await reader.read();
      if (!value) return undefined;
      const text = new TextDecoder().decode(value);
      if (text.indexOf('\n') !== text.length - 1) throw new Error(`not one line: ${text}`);
      return JSON.parse(text);
    }
    async function rest() {
      const events = [];
      for (let event = await next(); event; event = await next()) events.push(event);
      return events;
    }
    return { next, rest, cancel: () => reader.cancel() };
  }

  const patch = (path, body, type = 'merge') => send('PATCH')(path, body, type);
  return {
    api,
    clock,
    timers,
    fetch,
    watch,
    patch,
    get: send('GET'),
    post: send('POST'),
    put: send('PUT'),
    remove: send('DELETE'),
  };
}
