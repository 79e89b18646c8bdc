import { isRecord, recordAt } from '../json.ts';
import { isDnsLabel, isPathSegment } from '../names.ts';
import { apiVersionOf, type ResourceType } from '../resource-type.ts';
import { definitionRules } from './definition.ts';
import { namespaceRules } from './namespace.ts';
import { nodeRules } from './node.ts';
import { podRules } from './pod.ts';
import { budgetRules, workloadRules } from './workload.ts';

type Rules = Partial<ResourceType>;

function inGroup(group: string, kinds: Record<string, Rules>): ResourceType[] {
  const common = { group, version: 'v1', apiVersion: apiVersionOf(group, 'v1'), namespaced: true };
  return Object.entries(kinds).map(([kind, rules]) => {
    const resource = `${kind.toLowerCase().replace(/s$/, 'se').replace(/y$/, 'ie')}s`;
    return { ...common, kind, resource, ...rules };
  });
}

const blank = (...fields: string[]) => Object.fromEntries(fields.map((field) => [field, '']));

const CLUSTER = { namespaced: false };
const STORED = { returnsDeleted: true, needsVersion: true };
const CONTROLLED = { status: true, generation: true, categories: ['all'] };
const VOLUME: Rules = { status: true, returnsDeleted: true, firstStatus: () => ({ phase: 'Pending' }) };

const secretRules: Rules = {
  fields: blank('type'),
  defaults({ stringData, ...secret }) {
    const plain = Object.entries(isRecord(stringData) ? stringData : {});
    const encoded = plain.map(([key, text]) => [
      key,
      Buffer.from(typeof text === 'string' ? text : '').toString('base64'),
    ]);
    const data = plain.length > 0 ? { ...recordAt(secret, 'data'), ...Object.fromEntries(encoded) } : secret.data;
    return { ...secret, data, type: secret.type || 'Opaque' };
  },
};

const eventRules: Rules = {
  shortNames: ['ev'],
  createsOnUpdate: true,
  isName: isPathSegment,
  fields: blank(
    ...['kind', 'namespace', 'name', 'uid', 'apiVersion', 'resourceVersion', 'fieldPath'].map(
      (field) => `involvedObject.${field}`,
    ),
    'reason',
    'reportingComponent',
    'type',
  ),
};

const configMapRules: Rules = {
  shortNames: ['cm'],
  defaults: (map) => (Object.keys(recordAt(map, 'data')).length > 0 ? map : { ...map, data: undefined }),
};

export const BUILT_IN: readonly ResourceType[] = [
  ...inGroup('', {
    ConfigMap: configMapRules,
    Endpoints: { resource: 'endpoints', shortNames: ['ep'], createsOnUpdate: true },
    Event: eventRules,
    Namespace: namespaceRules,
    Node: nodeRules,
    PersistentVolumeClaim: { ...VOLUME, shortNames: ['pvc'] },
    PersistentVolume: { ...VOLUME, ...CLUSTER, shortNames: ['pv'] },
    Pod: podRules,
    ReplicationController: {
      ...CONTROLLED,
      shortNames: ['rc'],
      fields: { 'status.replicas': '0' },
      defaults: workloadRules.defaults,
    },
    Secret: secretRules,
    ServiceAccount: { shortNames: ['sa'], returnsDeleted: true },
    Service: {
      shortNames: ['svc'],
      fields: blank('spec.clusterIP', 'spec.type'),
      categories: ['all'],
      status: true,
      returnsDeleted: true,
      isName: isDnsLabel,
    },
  }),
  ...inGroup('apps', {
    DaemonSet: { ...CONTROLLED, shortNames: ['ds'] },
    Deployment: { ...CONTROLLED, ...workloadRules, shortNames: ['deploy'] },
    ReplicaSet: { ...CONTROLLED, ...workloadRules, shortNames: ['rs'] },
    StatefulSet: { ...CONTROLLED, ...workloadRules, shortNames: ['sts'] },
  }),
  ...inGroup('batch', { CronJob: { ...CONTROLLED, shortNames: ['cj'] }, Job: CONTROLLED }),
  ...inGroup('policy', { PodDisruptionBudget: budgetRules }),
  ...inGroup('storage.k8s.io', {
    CSIDriver: { ...CLUSTER, ...STORED },
    CSINode: { ...CLUSTER, ...STORED },
    CSIStorageCapacity: { needsVersion: true },
    StorageClass: { ...CLUSTER, shortNames: ['sc'], returnsDeleted: true },
    VolumeAttachment: { ...CLUSTER, ...STORED, status: true },
    VolumeAttributesClass: { ...CLUSTER, shortNames: ['vac'], returnsDeleted: true },
  }),
  ...inGroup('apiextensions.k8s.io', { CustomResourceDefinition: definitionRules }),
  ...inGroup('scheduling.k8s.io', { PriorityClass: { ...CLUSTER, shortNames: ['pc'] } }),
  ...inGroup('coordination.k8s.io', { Lease: { needsVersion: true, createsOnUpdate: true } }),
  ...inGroup('resource.k8s.io', {
    DeviceClass: { ...CLUSTER, generation: true, returnsDeleted: true },
    ResourceClaim: { status: true, returnsDeleted: true },
    ResourceClaimTemplate: { returnsDeleted: true },
    ResourceSlice: {
      ...CLUSTER,
      generation: true,
      returnsDeleted: true,
      fields: blank('spec.nodeName', 'spec.driver'),
    },
  }),
];
