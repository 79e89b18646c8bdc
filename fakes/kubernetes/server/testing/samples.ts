import { looseDefinition } from '../../definition.ts';

const selector = { matchLabels: { app: 'a' } };
const containers = [{ name: 'main', image: 'app' }];
const template = { metadata: { labels: selector.matchLabels }, spec: { containers } };
const job = { template: { spec: { containers, restartPolicy: 'Never' } } };
const storage = { accessModes: ['ReadWriteOnce'] };
const devices = { requests: [{ name: 'gpu', exactly: { deviceClassName: 'a' } }] };
const time = '2020-01-02T03:04:05Z';

/** The content of one valid object of each built-in kind. Those that controllers write use the unusual field types. */
const CONTENTS = {
  ConfigMap: { data: { text: 'é', empty: '' }, binaryData: { bytes: 'AP8=' }, immutable: false },
  Endpoints: { subsets: [{ addresses: [{ ip: '192.0.2.1' }], ports: [{ port: 80 }] }] },
  Event: { involvedObject: { kind: 'Node', name: 'a' }, reason: 'Tested', count: 2, firstTimestamp: time },
  Namespace: {},
  Node: {
    spec: { providerID: 'fake://a', unschedulable: true, taints: [{ key: 'a', effect: 'NoExecute', timeAdded: time }] },
    status: {
      capacity: { cpu: '3500m', memory: '8Gi' },
      conditions: [{ type: 'Ready', status: 'True', lastHeartbeatTime: time }],
      nodeInfo: { kubeletVersion: 'v1.34.0' },
    },
  },
  PersistentVolumeClaim: { spec: { ...storage, resources: { requests: { storage: '1Gi' } } } },
  PersistentVolume: { spec: { ...storage, capacity: { storage: '1Gi' }, csi: { driver: 'a', volumeHandle: 'a' } } },
  Pod: {
    spec: {
      terminationGracePeriodSeconds: 0,
      securityContext: { runAsUser: 0, supplementalGroups: [1, 2] },
      tolerations: [{ key: 'a', operator: 'Exists', effect: 'NoExecute', tolerationSeconds: -1 }],
      volumes: [{ name: 'a', configMap: { name: 'a' } }],
      containers: [{ ...containers[0], readinessProbe: { httpGet: { port: 'http' } } }],
    },
  },
  ReplicationController: { spec: { selector: selector.matchLabels, template } },
  Secret: { data: { key: 'AP8=' } },
  ServiceAccount: {},
  Service: { spec: { ports: [{ port: 80, targetPort: 8080 }] } },
  DaemonSet: { spec: { selector, template } },
  Deployment: { spec: { replicas: 0, selector, template } },
  ReplicaSet: { spec: { selector, template } },
  StatefulSet: { spec: { selector, template } },
  CronJob: { spec: { schedule: '0 0 * * *', jobTemplate: { spec: job } } },
  Job: { spec: job },
  PodDisruptionBudget: { spec: { selector, maxUnavailable: 0 } },
  CSIDriver: { spec: {} },
  CSINode: { spec: { drivers: [{ name: 'a', nodeID: 'a' }] } },
  CSIStorageCapacity: { storageClassName: 'a' },
  StorageClass: { provisioner: 'a' },
  VolumeAttachment: { spec: { attacher: 'a', nodeName: 'a', source: { persistentVolumeName: 'a' } } },
  VolumeAttributesClass: { driverName: 'a', parameters: { a: 'a' } },
  CustomResourceDefinition: looseDefinition({ apiVersion: 'example.com/v1', kind: 'Sample', resource: 'samples' }),
  PriorityClass: { value: -5 },
  Lease: { spec: { holderIdentity: '', leaseTransitions: 0, renewTime: '2020-01-02T03:04:05.000678Z' } },
  DeviceClass: { spec: {} },
  ResourceClaim: { spec: { devices } },
  ResourceClaimTemplate: { spec: { spec: { devices } } },
  ResourceSlice: { spec: { driver: 'a', nodeName: 'a', pool: { name: 'a', generation: 1, resourceSliceCount: 1 } } },
};

/** A valid object of a built-in type, and the path of the collection that takes it. */
export function sampleOf({ group, apiVersion, kind, resource, namespaced }) {
  if (!CONTENTS[kind]) throw new Error(`There is no sample of ${kind}.`);
  return {
    path: `/${group ? 'apis' : 'api'}/${apiVersion}/${namespaced ? 'namespaces/default/' : ''}${resource}`,
    body: { apiVersion, kind, metadata: { name: 'sample' }, ...CONTENTS[kind] },
  };
}
