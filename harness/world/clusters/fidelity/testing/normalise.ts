// Everything that is set aside before two replies are compared. docs/fakes.md lists the same under "Differences".

const POD_SPEC = ['securityContext', 'enableServiceLinks', 'priority', 'preemptionPolicy', 'tolerations'];
const CONTAINER = ['imagePullPolicy', 'resources', 'terminationMessagePath', 'terminationMessagePolicy'];
const TEMPLATE = ['securityContext', 'dnsPolicy', 'restartPolicy', 'schedulerName', 'terminationGracePeriodSeconds'];
const template = [...TEMPLATE, ...CONTAINER.map((field) => `containers.${field}`)].map(
  (path) => `spec.template.spec.${path}`,
);

/** Filled in by the real server's defaulting and admission, and not by the fake. */
const NOT_DEFAULTED = {
  Pod: [
    ...POD_SPEC.map((field) => `spec.${field}`),
    ...CONTAINER.map((field) => `spec.containers.${field}`),
    'status.qosClass',
  ],
  Node: ['status.daemonEndpoints', 'status.nodeInfo'],
  ReplicaSet: template,
  Deployment: [...template, 'spec.strategy', 'spec.revisionHistoryLimit', 'spec.progressDeadlineSeconds'],
};

const TIMESTAMP = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/;

/** Uids and resourceVersions become their order of first appearance, so a version that should not change still shows. */
export function createNormaliser() {
  const seen = { uid: new Map(), resourceVersion: new Map() };

  function walk(value, path, object) {
    if (Array.isArray(value)) return value.map((item) => walk(item, path, object));
    if (typeof value === 'string') {
      const names = seen[path.replace(/^(metadata|details)\./, '')];
      if (names && !names.has(value)) names.set(value, `#${names.size}`);
      return names?.get(value) ?? (TIMESTAMP.test(value) ? '<time>' : value);
    }
    if (typeof value !== 'object' || value === null) return value;
    const fields = Object.entries(value).flatMap(([key, field]) => {
      const at = path ? `${path}.${key}` : key;
      const unset = field === undefined || (field === null && /^last(Probe|Heartbeat)Time$/.test(key));
      const ignored = unset || at === 'metadata.managedFields' || NOT_DEFAULTED[object.kind]?.includes(at);
      return ignored ? [] : [[key, walk(field, at, object)]];
    });
    return Object.fromEntries(fields);
  }

  return function normalise(body) {
    if (body?.status === 'Failure') return failure(body);
    if (!Array.isArray(body?.items)) return walk(body, '', body);
    const { apiVersion, kind, metadata } = body;
    // The real server leaves the type off the items of built-in lists.
    const items = body.items.map((item) => normalise({ apiVersion, kind: kind.replace(/List$/, ''), ...item }));
    return { apiVersion, kind, remaining: metadata.remainingItemCount, items };
  };
}

/** All but the wording. */
function failure({ code, reason, details = {} }) {
  const { name, group, kind, retryAfterSeconds, causes = [] } = details;
  const faults = [...new Set(causes.map((cause) => `${cause.reason} ${cause.field ?? ''}`))].sort();
  return { code, reason, name, group, kind, retryAfterSeconds, faults };
}
