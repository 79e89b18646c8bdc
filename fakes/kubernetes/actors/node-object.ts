import type { Taint } from './objects.ts';

/** What all Nodes of a pool have in common. All of the capacity is allocatable. */
export interface NodeTemplate {
  capacity: { cpu: string; memory: string; 'ephemeral-storage': string; pods: string };
  labels: Record<string, string>;
  taints: Taint[];
}
