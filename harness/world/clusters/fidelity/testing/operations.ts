import { edit, edited, fresh, HOLD, KEEP, statusEdit } from './contents.ts';
import { collectionPath } from './subjects.ts';

// An operation is a function from one server's side to what it replied. Its random choices are made beforehand, so
// that both servers get the same request, each with its own uids and resourceVersions.

const MERGE = 'application/merge-patch+json';
const STRATEGIC = 'application/strategic-merge-patch+json';
const LABEL_SELECTORS = [
  'tier=web',
  'tier!=web',
  'tier in (web, db)',
  'tier notin (db),!zone',
  'tier',
  'rank>1',
  'tier in web',
  'a b',
];

const dryRun = (pick) => pick([...Array(11).fill(''), '?dryRun=All']);

function create(scene) {
  const { pick, subject, collection } = scene;
  const flaw = pick([
    { name: 'Not_A_Name' },
    { name: null },
    { namespace: 'elsewhere' },
    { resourceVersion: '5' },
    ...Array(30).fill({}),
  ]);
  const body = edited(fresh(scene), { metadata: flaw });
  const path = pick([collectionPath(subject, 'missing'), ...Array(30).fill(collection)]) + dryRun(pick);
  return (side) => side.call({ method: 'POST', path, body });
}

const get =
  ({ path }) =>
  (side) =>
    side.call({ method: 'GET', path });

function put(scene, subresource = '', change = edit(scene)) {
  const { pick, path } = scene;
  const [age, query, fallback] = [pick([0, 0, 0, 0, 1]), dryRun(pick), fresh(scene)];
  const blind = pick([{}, {}, {}, { metadata: { resourceVersion: null } }]);
  return (side) => {
    const body = edited(edited(side.recall(path, age) ?? fallback, change), blind);
    return side.call({ method: 'PUT', path: path + subresource + query, body });
  };
}

function patch(scene, subresource = '', change = edit(scene)) {
  const { pick, path } = scene;
  const [contentType, age, query] = [
    pick(scene.subject.custom ? [...Array(9).fill(MERGE), STRATEGIC] : [MERGE, STRATEGIC]),
    pick([9, 9, 9, 0, 1]),
    dryRun(pick),
  ];
  return (side) => {
    const resourceVersion = age === 9 ? undefined : side.recall(path, age)?.metadata.resourceVersion;
    const body = resourceVersion ? { ...change, metadata: { ...change.metadata, resourceVersion } } : change;
    return side.call({ method: 'PATCH', path: path + subresource + query, contentType, body });
  };
}

function directives({ pick, path }) {
  const metadata = pick([
    { '$deleteFromPrimitiveList/finalizers': [HOLD] },
    { '$setElementOrder/finalizers': [HOLD, KEEP], finalizers: [KEEP] },
    { ownerReferences: [{ $patch: 'delete', uid: pick(['o1', 'o2']) }] },
    { labels: { $patch: 'replace', zone: 'b' } },
  ]);
  return (side) => side.call({ method: 'PATCH', path, contentType: STRATEGIC, body: { metadata } });
}

function jsonPatch({ pick, path }) {
  const step = () =>
    pick([
      { op: 'add', path: '/metadata/labels', value: { tier: 'db' } },
      { op: 'add', path: '/metadata/labels/rank', value: '2' },
      { op: 'test', path: '/metadata/labels/tier', value: 'web' },
      { op: 'replace', path: '/metadata/labels/tier', value: 'web' },
      { op: 'remove', path: pick(['/metadata/finalizers', '/metadata/finalizers/0', '/metadata/labels/tier']) },
    ]);
  const body = pick([[step()], [step()], [step(), step()], [], {}]);
  return (side) => side.call({ method: 'PATCH', path, contentType: 'application/json-patch+json', body });
}

function deleteOptions({ pick, path }) {
  const gracePeriodSeconds = pick([undefined, undefined, 0, 0, 300, 900]);
  const propagationPolicy = pick([...Array(12).fill(undefined), 'Background', 'Foreground', 'Orphan', 'Sideways']);
  const [field, age] = [pick(['', '', '', '', 'uid', 'resourceVersion']), pick([0, 1, 3])];
  return (side) => {
    const preconditions = field ? { [field]: side.recall(path, age)?.metadata[field] } : undefined;
    return { gracePeriodSeconds, propagationPolicy, preconditions };
  };
}

function remove(scene) {
  const [options, query] = [deleteOptions(scene), dryRun(scene.pick)];
  return (side) => side.call({ method: 'DELETE', path: scene.path + query, body: query ? undefined : options(side) });
}

const selectors = ({ pick, subject }) =>
  new URLSearchParams(
    pick([
      {},
      { labelSelector: pick(LABEL_SELECTORS) },
      {
        fieldSelector: pick([
          'metadata.name=a',
          'metadata.name!=a',
          'spec.nothing=1',
          'nonsense',
          ...(subject.fields ?? []),
        ]),
      },
    ]),
  );

/** Reads page by page, with another operation after the first, which the later pages must not show. */
function list(scene) {
  const path = `${scene.collection}?${selectors(scene)}&limit=${scene.pick([0, 1, 2])}`;
  const meanwhile = scene.pick([create, patch, remove])(scene);
  return async (side) => {
    let page = await side.call({ method: 'GET', path });
    await meanwhile(side);
    while (page.metadata?.continue)
      page = await side.call({ method: 'GET', path: `${path}&continue=${page.metadata.continue}` });
  };
}

function removeAll(scene) {
  const path = `${scene.collection}?labelSelector=${scene.pick(['tier%3Ddb', 'zone'])}`;
  return (side) => side.call({ method: 'DELETE', path });
}

const SUBRESOURCES = {
  status: (scene) => {
    const change = { ...scene.pick([{}, {}, edit(scene)]), ...statusEdit(scene) };
    return scene.pick([put, patch, patch])(scene, '/status', change);
  },
  scale(scene) {
    const { pick, path, name } = scene;
    const [spec, age] = [{ replicas: pick([undefined, 0, 1, 4, 4, -1]) }, pick([0, 0, 1, 99])];
    const putScale = (side) => {
      const { uid, resourceVersion } = side.recall(path, age)?.metadata ?? {};
      const body = { apiVersion: 'autoscaling/v1', kind: 'Scale', metadata: { name, uid, resourceVersion }, spec };
      return side.call({ method: 'PUT', path: `${path}/scale`, body });
    };
    return pick([get({ path: `${path}/scale` }), putScale, patch(scene, '/scale', { spec })]);
  },
  binding({ pick, path, name }) {
    const metadata = { name, annotations: pick([undefined, { bound: 'yes' }]) };
    const body = { apiVersion: 'v1', kind: 'Binding', metadata, target: { kind: 'Node', name: pick(['n1', 'n2']) } };
    const query = dryRun(pick);
    return (side) => side.call({ method: 'POST', path: `${path}/binding${query}`, body });
  },
  eviction(scene) {
    const [options, query] = [deleteOptions(scene), dryRun(scene.pick)];
    const eviction = { apiVersion: 'policy/v1', kind: 'Eviction', metadata: { name: scene.name } };
    return (side) =>
      side.call({
        method: 'POST',
        path: `${scene.path}/eviction${query}`,
        body: { ...eviction, deleteOptions: options(side) },
      });
  },
};

function subresource(scene) {
  const { subresources } = scene.subject;
  return subresources.length > 0 ? SUBRESOURCES[scene.pick(subresources)](scene) : patch(scene);
}

const WEIGHTS = [
  [create, 3],
  [get, 2],
  [put, 4],
  [patch, 5],
  [directives, 1],
  [jsonPatch, 2],
  [remove, 2],
  [list, 2],
  [subresource, 12],
  [removeAll, 1],
];
const BUILDERS = WEIGHTS.flatMap(([builder, weight]) => Array(weight).fill(builder));

/** Mostly one budget, since a second makes every eviction fail. */
const namesOf = ({ kind }) => (kind === 'PodDisruptionBudget' ? [...Array(9).fill('a'), 'b'] : ['a', 'a-1', 'b']);

function sceneOf(pick, subject, namespace) {
  const name = pick(namesOf(subject));
  const collection = collectionPath(subject, namespace);
  return { pick, subject, name, collection, path: `${collection}/${name}` };
}

/** Most operations are meant for an object that exists, so one that is not known to is first created. */
export function drawOperation(pick, subject, namespace) {
  const scene = sceneOf(pick, subject, namespace);
  const [operation, prepares] = [pick(BUILDERS)(scene), pick([true, true, true, false])];
  const preparation = [create(scene), ...(subject.status ? [patch(scene, '/status', statusEdit(scene))] : [])];
  return async (side) => {
    if (prepares && !side.hasSeen(scene.path)) for (const step of preparation) await step(side);
    await operation(side);
  };
}
