// What the operations write: new objects, and changes to them, some of which a server must refuse.

export const [HOLD, KEEP] = ['example.com/hold', 'example.com/keep'];

const owner = (uid, controller) => ({ apiVersion: 'v1', kind: 'ConfigMap', name: uid, uid, controller });

const metadataEdit = (pick) =>
  pick([
    { labels: { tier: pick(['web', 'web', 'db', null]) } },
    { labels: pick([{ rank: pick(['1', '2']) }, { zone: 'a' }, null, { 'bad key': 'x' }, { tier: '-' }]) },
    { annotations: pick([{ note: pick(['1', '2', '', null]) }, {}]) },
    { finalizers: pick([[HOLD], [KEEP, HOLD], [], null, null, null]) },
    { ownerReferences: pick([[owner('o1', true)], [owner('o2', pick([true, false]))], null]) },
    pick([{}, { generation: 7 }, { uid: 'other' }, { name: 'other' }, { labels: { rank: 1 } }]),
  ]);

export const edit = ({ pick, subject }) =>
  pick([
    { metadata: metadataEdit(pick) },
    { metadata: metadataEdit(pick) },
    subject.edit(pick),
    statusEdit({ pick, subject }),
  ]);

export const statusEdit = ({ pick, subject }) => (subject.status ? { status: subject.status(pick) } : {});

/** What a client does to its copy before it writes it back. */
export function edited(target, change) {
  if (typeof change !== 'object' || change === null || Array.isArray(change)) return change ?? undefined;
  return {
    ...target,
    ...Object.fromEntries(Object.entries(change).map(([key, value]) => [key, edited(target?.[key], value)])),
  };
}

export function fresh({ pick, subject, name }) {
  const metadata = {
    name,
    labels: pick([undefined, { tier: 'web' }, { tier: 'web' }, { tier: 'db' }]),
    finalizers: pick([[HOLD], [], [], []]),
  };
  return { apiVersion: subject.apiVersion, kind: subject.kind, metadata, ...subject.content(pick) };
}

/** An object that every watch of the round selects. Its event shows that all before it have arrived. */
export function sentinel(subject) {
  const object = fresh({ pick: (choices) => choices[0], subject, name: 'sentinel' });
  return edited(object, {
    metadata: { labels: { tier: 'web' }, finalizers: null },
    ...(subject.kind === 'Pod' && { spec: { nodeName: 'n1' } }),
  });
}
