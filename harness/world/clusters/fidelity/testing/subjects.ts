// The kinds that the differential test exercises, and the values that it writes to them.

const GROUP = 'fidelity.scalesafe.dev';
const TIME = '2030-01-01T00:00:00Z';

const ANYTHING = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
const part = { type: 'object', properties: { size: { type: 'integer', default: 2 } } };
const spec = {
  type: 'object',
  properties: { replicas: { type: 'integer', default: 1 }, parts: { type: 'array', items: part } },
};
const STRUCTURED = { type: 'object', properties: { spec, status: ANYTHING } };

function definition(kind, openAPIV3Schema, subresources) {
  const plural = `${kind.toLowerCase()}s`;
  const schema = { openAPIV3Schema };
  const versions = ['v1', 'v1beta1'].map((name) => ({
    name,
    served: true,
    storage: name === 'v1',
    schema,
    subresources,
  }));
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${GROUP}` },
    spec: { group: GROUP, scope: 'Namespaced', names: { kind, plural }, versions },
  };
}

const scale = {
  specReplicasPath: '.spec.replicas',
  statusReplicasPath: '.status.replicas',
  labelSelectorPath: '.status.selector',
};
export const DEFINITIONS = [
  definition('Widget', ANYTHING, { status: {}, scale }),
  definition('Gadget', ANYTHING),
  definition('Gizmo', STRUCTURED, { status: {}, scale }),
];

const container = { name: 'main', image: 'app:1' };
const condition = (type, status) => ({ type, status, lastTransitionTime: TIME });
const taint = (key, effect = 'NoSchedule') => ({ key, value: '1', effect });

const workload = (kind) => ({
  apiVersion: 'apps/v1',
  kind,
  resource: `${kind.toLowerCase()}s`,
  subresources: ['status', 'scale'],
  fields: ['status.replicas=0'],
  content: (pick) => ({
    spec: {
      replicas: pick([undefined, 0, 2]),
      selector: {
        matchLabels: { app: 'web' },
        matchExpressions: [{ key: 'zone', operator: 'NotIn', values: ['z', 'y'] }],
      },
      template: { metadata: { labels: { app: 'web' } }, spec: { containers: [container] } },
    },
  }),
  edit: (pick) =>
    pick([{ spec: { replicas: pick([0, 1, 3, -1, null]) } }, { spec: { minReadySeconds: pick([5, null]) } }]),
  status: (pick) => ({ replicas: pick([1, 2]) }),
});

const custom = (kind, version, subresources) => ({
  apiVersion: `${GROUP}/${version}`,
  kind,
  resource: `${kind.toLowerCase()}s`,
  subresources,
  custom: true,
  content: (pick) => ({
    spec: { replicas: pick([undefined, 0, 2, 3]), parts: [] },
    status: pick([undefined, { replicas: 9 }]),
  }),
  edit: (pick) =>
    pick([
      { spec: { replicas: pick([0, 1, 3, -1, null]) } },
      { spec: { parts: pick([[], [{ name: 'a' }], null]) } },
      { extra: pick([1, null]) },
    ]),
  status: (pick) => pick([{ replicas: pick([0, 2]) }, { selector: 'app=web' }]),
});

const pod = {
  apiVersion: 'v1',
  kind: 'Pod',
  resource: 'pods',
  subresources: ['status', 'binding', 'eviction', 'eviction'],
  fields: ['spec.nodeName=n1', 'spec.nodeName=', 'spec.nodeName!=n1,status.phase!=Pending', 'status.phase=Running'],
  content: (pick) => ({
    spec: {
      containers: pick([[container], [container], [container], [container, { name: 'side', image: 'side:1' }], []]),
      nodeName: pick([undefined, undefined, 'n1', 'n1', 'n2']),
      terminationGracePeriodSeconds: pick([undefined, 0, 0, 0, 600]),
    },
    status: pick([undefined, { phase: 'Running' }]),
  }),
  edit: (pick) => ({ spec: pick([{ nodeName: 'n2' }, { restartPolicy: 'Never' }, { activeDeadlineSeconds: 900 }]) }),
  status: (pick) => ({
    phase: pick(['Running', 'Running', 'Running', 'Running', 'Pending', 'Succeeded']),
    conditions: [condition(pick(['Ready', 'Ready', 'Initialized']), pick(['True', 'True', 'False']))],
  }),
};

const node = {
  apiVersion: 'v1',
  kind: 'Node',
  resource: 'nodes',
  cluster: true,
  subresources: ['status'],
  fields: ['spec.unschedulable=true', 'spec.unschedulable=false'],
  content: (pick) => ({
    spec: { providerID: pick([undefined, 'fake://1']) },
    status: pick([undefined, { capacity: { cpu: '4' }, conditions: [condition('Ready', 'True')] }]),
  }),
  edit: (pick) => ({
    spec: pick([
      { unschedulable: pick([true, false, null]) },
      { providerID: pick(['fake://1', 'fake://2']) },
      {
        taints: pick([
          [],
          null,
          [taint('a')],
          [taint('b'), taint('a', 'NoExecute')],
          [taint('a'), taint('a')],
          [taint('a b')],
        ]),
      },
    ]),
  }),
  status: (pick) => ({
    conditions: pick([['Ready'], ['DiskPressure'], ['MemoryPressure', 'Ready']]).map((type) =>
      condition(type, pick(['True', 'False'])),
    ),
  }),
};

const budget = {
  apiVersion: 'policy/v1',
  kind: 'PodDisruptionBudget',
  resource: 'poddisruptionbudgets',
  subresources: ['status'],
  content: (pick) => ({
    spec: { minAvailable: 1, selector: pick([undefined, {}, {}, {}, { matchLabels: { tier: 'web' } }]) },
  }),
  edit: (pick) => ({ spec: pick([{ minAvailable: 2 }, { unhealthyPodEvictionPolicy: pick(['AlwaysAllow', null]) }]) }),
  status: (pick) => ({
    observedGeneration: pick([1, 9, 9]),
    disruptionsAllowed: pick([0, 1, 2]),
    currentHealthy: pick([0, 2]),
    desiredHealthy: pick([0, 1]),
  }),
};

const plain = (apiVersion, kind, content) => ({
  apiVersion,
  kind,
  resource: `${kind.toLowerCase()}s`,
  subresources: [],
  content,
  edit: content,
});

const entry = (pick) => ({ [pick(['x', 'y'])]: pick(['MQ==', 'Mg==']) });

const others = [
  workload('ReplicaSet'),
  workload('Deployment'),
  custom('Widget', 'v1', ['status', 'scale']),
  custom('Widget', 'v1beta1', ['status', 'scale']),
  custom('Gadget', 'v1', []),
  custom('Gizmo', 'v1', ['status', 'scale']),
  plain('v1', 'ConfigMap', (pick) => ({ data: pick([entry(pick), {}, null]) })),
  plain('v1', 'Secret', (pick) => ({ [pick(['data', 'stringData'])]: entry(pick) })),
  plain('coordination.k8s.io/v1', 'Lease', (pick) => ({ spec: { holderIdentity: pick(['me', 'you']) } })),
];

/** Few kinds to a round, so that operations meet on the same objects. */
export const subjectsFor = (pick) =>
  pick([
    [pod, pod, budget],
    [pod, pod, pod, budget],
    [pod, node],
    [node, pick(others)],
    others.slice(2, 6),
    [pick(others), pick(others)],
  ]);

export function collectionPath({ apiVersion, resource, cluster }, namespace) {
  const root = apiVersion === 'v1' ? '/api/v1' : `/apis/${apiVersion}`;
  return cluster ? `${root}/${resource}` : `${root}/namespaces/${namespace}/${resource}`;
}
