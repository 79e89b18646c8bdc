import type { Condition } from '../kubernetes/actors/objects.ts';
import type { KubeObject } from '../kubernetes/api.ts';
import type { Kind } from '../kubernetes/object-cache.ts';
import { DEPLOYMENT_LABEL } from '../machines/cluster-api-form.ts';

export const VERSIONS = ['v1beta1', 'v1beta2'] as const;
export type Version = (typeof VERSIONS)[number];

export const GROUP = 'cluster.x-k8s.io';
export const CLUSTER_NAME = 'demo';
export const CLUSTER_LABELS = { [`${GROUP}/cluster-name`]: CLUSTER_NAME };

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
  status?: { nodeRef?: { name: string }; conditions?: Condition[] };
}

/** A MachineDeployment or a MachineSet. */
export interface Scalable extends KubeObject {
  spec: { replicas?: number; template: { spec: MachineSpec } };
}

export const labelsOf = (pool: string) => ({ ...CLUSTER_LABELS, [DEPLOYMENT_LABEL]: pool });
export const poolOf = (object: KubeObject) => object.metadata.labels?.[DEPLOYMENT_LABEL];

/**
 * Each revision of a pool has its own FakeMachineTemplate. The revision is read from that template's name, since the
 * revision annotation is written by the controller under test and may be wrong.
 */
export const templateName = (pool: string, revision: number) => `${pool}-v${revision}`;
export const revisionOf = ({ spec }: Scalable) => Number(spec.template.spec.infrastructureRef.name.split('-v').at(-1));
