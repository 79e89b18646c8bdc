import { remembering } from '../../remembering.ts';
import { COORDINATION } from './messages/coordination.ts';
import { META } from './messages/meta.ts';
import { NODES } from './messages/nodes.ts';
import { PODS } from './messages/pods.ts';
import { VOLUMES } from './messages/volumes.ts';
import { WORKLOADS } from './messages/workloads.ts';

/*
 * The tables in messages/ give the field numbers of Kubernetes 1.36. A number never changes its meaning, so they serve
 * older clients too. Each entry is a message's name and then its fields, and may continue on indented lines:
 *
 *   1 reason              field 1 is the string "reason", left out of JSON when it is empty
 *   2 replicas! int       a required field, which Go puts in JSON even when it is zero
 *   3 priority? int       a pointer in Go, for which zero differs from unset
 *   4 taints [Taint]      a list
 *   5 labels {string}     a map with string keys
 *   6 ...VolumeSource     a message whose fields appear in JSON as those of its parent
 */

export interface Field {
  name: string;
  /** `string`, `int`, `bool`, `bytes`, or the name of a message. */
  type: string;
  shape: 'single' | 'list' | 'map' | 'inline';
  presence: 'unlessZero' | 'required' | 'pointer';
}

export type Message = ReadonlyMap<number, Field>;

/** The types that are not messages, each with its zero value in JSON. */
export const SCALARS: ReadonlyMap<string, unknown> = new Map(
  Object.entries({ string: '', bytes: '', int: 0, bool: false }),
);

const KINDS: Record<string, string> = {
  v1:
    'Binding ConfigMap Endpoints Event Namespace Node PersistentVolume PersistentVolumeClaim Pod ' +
    'ReplicationController Secret Service ServiceAccount',
  'apps/v1': 'DaemonSet Deployment ReplicaSet StatefulSet',
  'autoscaling/v1': 'Scale',
  'batch/v1': 'CronJob Job',
  'coordination.k8s.io/v1': 'Lease',
  'policy/v1': 'Eviction PodDisruptionBudget',
  'policy/v1beta1': 'Eviction',
  'scheduling.k8s.io/v1': 'PriorityClass',
  'storage.k8s.io/v1': 'CSIDriver CSINode CSIStorageCapacity StorageClass VolumeAttachment VolumeAttributesClass',
};

const wordsOf = remembering((text) => text.split(' '));

/** The name of the message that holds an object of this kind, if the tables have it. */
export function messageOfKind(apiVersion: string, kind: string): string | undefined {
  // A client sends DeleteOptions under the API version of whatever it deletes.
  if (kind === 'DeleteOptions') return kind;
  if (kind === 'Event' && apiVersion === 'events.k8s.io/v1') return 'EventsEvent';
  return Object.hasOwn(KINDS, apiVersion) && wordsOf(`${KINDS[apiVersion]}`).includes(kind) ? kind : undefined;
}

/** The envelope of every body, and the types that JSON shows as a single value. */
const BASICS = `
Envelope: 1 typeMeta TypeMeta, 2 raw bytes, 3 contentEncoding, 4 contentType
TypeMeta: 1 apiVersion, 2 kind
Time: 1 seconds? int, 2 nanos int
MicroTime: 1 seconds? int, 2 nanos int
Quantity: 1 string
IntOrString: 1 type int, 2 intVal int, 3 strVal
FieldsV1: 1 raw
`;

let messages: Map<string, Message> | undefined;

export function messageNamed(name: string): Message {
  messages ??= parseTable([BASICS, META, NODES, PODS, VOLUMES, WORKLOADS, COORDINATION].join(''));
  const message = messages.get(name);
  if (!message) throw new Error(`The protobuf tables refer to the message ${name}, and do not define it.`);
  return message;
}

function parseTable(table: string): Map<string, Message> {
  const entries = table.trim().split(/\n+(?=\w)/);
  return new Map(
    entries.map((entry) => {
      const [name = '', fields = ''] = entry.split(':');
      return [name, new Map(fields.split(',').map(parseField))];
    }),
  );
}

function parseField(text: string): [number, Field] {
  const [number, name = '', type = 'string'] = text.trim().split(' ');
  if (name.startsWith('...')) {
    return [Number(number), { name, type: name.slice(3), shape: 'inline', presence: 'unlessZero' }];
  }
  const shape = type.startsWith('[') ? 'list' : type.startsWith('{') ? 'map' : 'single';
  const presence = name.endsWith('!') ? 'required' : name.endsWith('?') ? 'pointer' : 'unlessZero';
  return [Number(number), { name: name.replace(/[!?]$/, ''), type: type.replace(/\W/g, ''), shape, presence }];
}
