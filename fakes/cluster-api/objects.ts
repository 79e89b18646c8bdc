import type { Condition } from '../kubernetes/actors/objects.ts';
import type { KubeObject, ObjectMeta } from '../kubernetes/api.ts';
import type { Kind } from '../kubernetes/object-cache.ts';

export const VERSIONS = ['v1beta1', 'v1beta2'] as const;
export type Version = (typeof VERSIONS)[number];

export const GROUP = 'cluster.x-k8s.io';
export const CLUSTER_NAME = 'demo';
export const CLUSTER_LABELS = { [`${GROUP}/cluster-name`]: CLUSTER_NAME };
export const DEPLOYMENT_LABEL = `${GROUP}/deployment-name`;
export const MACHINE_FINALIZER = `machine.${GROUP}`;
/** The annotation that puts a Machine first in line when its set shrinks, whatever its value. */
export const DELETE_MACHINE = `${GROUP}/delete-machine`;
export const EXCLUDE_DRAINING = `machine.${GROUP}/exclude-node-draining`;

export function kindsOf(version: Version) {
  const kind = (name: string, group = GROUP): Kind => ({
    apiVersion: `${group}/${version}`,
    kind: name,
    resource: `${name.toLowerCase()}s`,
  });
  return {
    clusters: kind('Cluster'),
    deployments: kind('MachineDeployment'),
    sets: kind('MachineSet'),
    machines: kind('Machine'),
    servers: kind('FakeMachine', `infrastructure.${GROUP}`),
    templates: kind('FakeMachineTemplate', `infrastructure.${GROUP}`),
    controlPlanes: kind('FakeControlPlane', `controlplane.${GROUP}`),
  };
}

export interface MachineSpec {
  providerID?: string;
  infrastructureRef: { name: string };
}

export interface Machine extends KubeObject {
  spec: MachineSpec;
  status?: { phase?: string; nodeRef?: { name: string }; conditions?: Condition[] };
}

/** A MachineDeployment or a MachineSet. */
export interface Scalable extends KubeObject {
  spec: { replicas?: number; template: { metadata?: Pick<ObjectMeta, 'labels' | 'annotations'>; spec: MachineSpec } };
}

export const labelsOf = (pool: string) => ({ ...CLUSTER_LABELS, [DEPLOYMENT_LABEL]: pool });
export const poolOf = (object: KubeObject) => object.metadata.labels?.[DEPLOYMENT_LABEL];
export const isMarked = (machine: KubeObject) => machine.metadata.annotations?.[DELETE_MACHINE] !== undefined;

/** Whether Cluster API leaves the object alone, because of its own annotation or its Cluster's `spec.paused`. */
export function isPaused(object: KubeObject, cluster: KubeObject | undefined): boolean {
  const { paused } = (cluster?.spec ?? {}) as { paused?: boolean };
  return paused === true || object.metadata.annotations?.[`${GROUP}/paused`] !== undefined;
}

/**
 * Each revision of a pool has its own FakeMachineTemplate. The revision is read from that template's name, since the
 * revision annotation is written by the controller under test and may be wrong.
 */
export const templateName = (pool: string, revision: number) => `${pool}-v${revision}`;
export const revisionOf = ({ spec }: Pick<Scalable, 'spec'>) =>
  Number(/-v(\d+)$/.exec(spec?.template?.spec?.infrastructureRef?.name)?.[1] ?? 0);
