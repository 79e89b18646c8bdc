import type { KubeObject } from '../../../fakes/kubernetes/api.ts';
import type { Resize } from '../platform.ts';

const MIN_SIZE = 'cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size';
const MAX_SIZE = 'cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size';

/** The annotations that give an autoscaler its limits. */
export function limitAnnotations({ min, max }: Resize): Record<string, string> {
  return { ...(min !== undefined && { [MIN_SIZE]: `${min}` }), ...(max !== undefined && { [MAX_SIZE]: `${max}` }) };
}

export function limitsOf({ metadata }: KubeObject): { min: number; max: number } {
  return { min: Number(metadata.annotations?.[MIN_SIZE] ?? 0), max: Number(metadata.annotations?.[MAX_SIZE] ?? 0) };
}
