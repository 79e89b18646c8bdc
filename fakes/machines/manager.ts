import type { KubeObject } from '../kubernetes/api.ts';
import type { Collection } from '../kubernetes/object-cache.ts';
import type { Work } from './reconciler.ts';

/**
 * Cluster API and Gardener both have MachineDeployments that own MachineSets that own Machines. These are the rules in
 * which their controllers differ, for the runs in which the harness plays those controllers.
 */
export interface Manager<M extends KubeObject = KubeObject> {
  deployments: Collection;
  sets: Collection;
  machines: Collection<M>;
  finalizers: { deployment: string; set: string };
  /** How long the replacement of a deleted Machine takes to launch, if not the usual time. */
  replacementBootMs?: number;
  poolOf(object: KubeObject): string | undefined;
  /** Whether the controller leaves this deployment or set alone altogether. */
  isPaused(object: KubeObject): boolean;
  /** Whether a set counts the machine as one of its replicas, and so makes no other in its place. */
  fillsReplica(machine: M): boolean;
  isReady(machine: M): boolean;
  /** A set that has too many machines deletes those of the lowest rank. Later numbers break ties in earlier ones. */
  rank(machine: M): number[];
  /** Whether a set deletes the machine even when it has no surplus. */
  isCondemned?(machine: M): boolean;
  /** What the deployment's controller does before it resizes the set. */
  prepare?(deployment: KubeObject): Work | undefined;
  createSet(deployment: KubeObject): Promise<unknown>;
  createMachine(set: KubeObject, name: string): Promise<unknown>;
  deleteMachine(machine: M): Promise<unknown>;
}

export const replicasOf = ({ spec }: KubeObject) => (spec as { replicas?: number } | undefined)?.replicas ?? 0;
