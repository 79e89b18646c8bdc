import type { KubeObject, OwnerReference } from '../../../fakes/kubernetes/api.ts';
import type { Kind } from '../../../fakes/kubernetes/mirror.ts';
import { DEPLOYMENT_LABEL } from '../../../fakes/machines/cluster-api-form.ts';
import type { Resize } from '../platform.ts';

export const VERSIONS = ['v1beta1', 'v1beta2'] as const;
export type Version = (typeof VERSIONS)[number];

export const CLUSTER_NAME = 'demo';
const MIN_SIZE = 'cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size';
const MAX_SIZE = 'cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size';

export function kindsOf(version: Version): Record<'deployments' | 'sets' | 'machines', Kind> {
  const kind = (name: string) => ({
    apiVersion: `cluster.x-k8s.io/${version}`,
    kind: name,
    resource: `${name.toLowerCase()}s`,
  });
  return { deployments: kind('MachineDeployment'), sets: kind('MachineSet'), machines: kind('Machine') };
}

export const labelsOf = (pool: string) => ({ 'cluster.x-k8s.io/cluster-name': CLUSTER_NAME, [DEPLOYMENT_LABEL]: pool });
export const poolOf = (object: KubeObject) => object.metadata.labels?.[DEPLOYMENT_LABEL];

export function ownedBy({ apiVersion, kind, metadata }: KubeObject): OwnerReference[] {
  return [{ apiVersion, kind, name: metadata.name, uid: `${metadata.uid}`, controller: true }];
}

/** The annotations that give an autoscaler its limits. */
export function limitAnnotations({ min, max }: Resize): Record<string, string> {
  return { ...(min !== undefined && { [MIN_SIZE]: `${min}` }), ...(max !== undefined && { [MAX_SIZE]: `${max}` }) };
}

export function limitsOf({ metadata }: KubeObject): { min: number; max: number } {
  return { min: Number(metadata.annotations?.[MIN_SIZE] ?? 0), max: Number(metadata.annotations?.[MAX_SIZE] ?? 0) };
}
