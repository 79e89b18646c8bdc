import { createNormaliser } from './normalise.ts';

const PATIENCE_MS = 30_000;

/**
 * The fake has no managedFields, so a write that changes nothing else is a no-op there. Clearing them makes the real
 * server stop tracking the object. The annotation makes this a change on both servers.
 */
const STOP_TRACKING = {
  method: 'PATCH',
  contentType: 'application/merge-patch+json',
  body: { metadata: { managedFields: [{}], annotations: { tracked: 'no' } } },
};

/** One server as a client knows it: what it has replied, and the objects in those replies. */
export function createSide(api) {
  const normalise = createNormaliser();
  const copies = new Map();
  const present = new Set();
  const exchanges = [];

  async function call({ method, path, contentType = 'application/json', body }) {
    const init = { method, headers: { 'content-type': contentType }, body: JSON.stringify(body) };
    const response = await api.fetch(new Request(`http://cluster${path}`, init));
    const { status } = response;
    const reply = await response.json();
    // Whether a filtered list ends with an empty page depends on the index that served it.
    if (/Selector.*continue=/.test(path) && reply.items?.length === 0) return reply;
    exchanges.push({
      request: { method, path, contentType, body },
      reply,
      outcome: { status, body: normalise(reply) },
    });

    const base = path.replace(/(\/(status|scale|binding|eviction))?(\?.*)?$/, '');
    if (reply.metadata?.uid && reply.kind !== 'Scale' && !path.includes('dryRun')) {
      const objectPath = method === 'POST' ? `${base}/${reply.metadata.name}` : base;
      remember(objectPath, reply);
      if (status === 201) await call({ ...STOP_TRACKING, path: objectPath });
    }
    if (status === 404 || (status < 300 && (method === 'DELETE' || path.includes('/eviction')))) present.delete(base);
    return reply;
  }

  function remember(path, { metadata: { managedFields: _, ...metadata }, ...rest }) {
    const known = copies.get(path) ?? [];
    if (known[0]?.metadata.resourceVersion !== metadata.resourceVersion)
      copies.set(path, [{ ...rest, metadata }, ...known]);
    present.add(path);
  }

  return {
    call,

    /** Whether the object existed in the last reply that concerned it. */
    hasSeen: (path) => present.has(path),

    /** The copy of an object from `age` versions ago, among those that this client has seen. */
    recall: (path, age) => copies.get(path)?.[age],

    /** Returns the requests and replies since the previous call. */
    take: () => exchanges.splice(0),

    /** Opens a watch. The result reads it up to the sentinel. */
    async watch(path) {
      const response = await api.fetch(new Request(`http://cluster${path}&watch=true`));
      if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      async function readAll() {
        const timer = setTimeout(() => reader.cancel(), PATIENCE_MS);
        let text = '';
        while (!text.includes('"name":"sentinel"') || !text.endsWith('\n')) {
          const { value, done } = await reader.read().finally(() => timer.refresh());
          if (done) throw new Error(`${path} ended before the sentinel: ${text.slice(-300)}`);
          text += value;
        }
        clearTimeout(timer);
        const events = text
          .trimEnd()
          .split('\n')
          .map((line) => JSON.parse(line));
        return events.map(({ type, object }) => ({ type, object: normalise(object) }));
      }
      return { readAll, close: () => reader.cancel() };
    },
  };
}
