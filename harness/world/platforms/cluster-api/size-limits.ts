import { sizeAnnotations } from '../size-annotations.ts';

export const { limitAnnotations, limitsOf } = sizeAnnotations('cluster.x-k8s.io/cluster-api-autoscaler-node-group-');
