import { type Data, type Located, textAt, valueAt } from './record.ts';

const has = (data: Data, ...paths: string[]) => paths.every((path) => valueAt(data, path) !== undefined);
const isA = (data: Data, ...kinds: string[]) => kinds.includes(textAt(data, 'kind')?.toLowerCase() ?? '');
const inGroup = (data: Data, group: string) => textAt(data, 'apiVersion')?.startsWith(`${group}/`) ?? false;

/** How each kind of record is known by its content. The first that fits wins. */
const SIGNS = {
  cloudtrail: (data) => has(data, 'eventName', 'eventTime'),
  activity: (data) => has(data, 'StartTime') && (has(data, 'ActivityId') || has(data, 'Cause', 'Description')),
  audit: (data) => inGroup(data, 'audit.k8s.io') || has(data, 'verb', 'requestURI'),
  group: (data) =>
    (has(data, 'AutoScalingGroupName') || has(data, 'MaxSize')) &&
    (has(data, 'MinSize') || has(data, 'DesiredCapacity')),
  workload: (data) => isA(data, 'deployment', 'statefulset', 'daemonset'),
  pod: (data) => isA(data, 'pod'),
  node: (data) => isA(data, 'node'),
  budget: (data) => isA(data, 'poddisruptionbudget'),
  configMap: (data) => isA(data, 'configmap'),
  rancherCluster: (data) => inGroup(data, 'provisioning.cattle.io') && has(data, 'spec'),
  nodePool: (data) => isA(data, 'nodepool') && inGroup(data, 'karpenter.sh'),
  nodeClaim: (data) => isA(data, 'nodeclaim'),
  machineDeployment: (data) => isA(data, 'machinedeployment'),
  machine: (data) => isA(data, 'machine') && !inGroup(data, 'karpenter.sh'),
} satisfies Record<string, (data: Data) => boolean>;

export type RecordKind = keyof typeof SIGNS | 'other';

export interface InputRecord extends Located {
  kind: RecordKind;
}

export const kindOf = (data: Data): RecordKind =>
  (Object.keys(SIGNS) as (keyof typeof SIGNS)[]).find((kind) => SIGNS[kind](data)) ?? 'other';

export const ofKind = (records: readonly InputRecord[], ...kinds: RecordKind[]): InputRecord[] =>
  records.filter(({ kind }) => kinds.includes(kind));
