import type { Node, Pod, Resource } from './kubernetes/resource.ts';

export type DeletePolicy = 'Oldest' | 'Newest' | 'Random';

export interface Strategy {
  maxSurge?: number | string;
  maxUnavailable?: number | string;
  deletePolicy?: DeletePolicy;
}

export interface Template<Spec = object> {
  metadata?: { labels?: Record<string, string>; annotations?: Record<string, string> };
  spec: Spec;
}

/** What MachineDeployments and MachineSets have in common, on either platform. */
export type Scalable<Spec = object, MachineSpec = object> = Resource<
  Spec & { replicas?: number; selector: { matchLabels?: Record<string, string> }; template: Template<MachineSpec> },
  Record<string, unknown>
>;

export interface Machine {
  object: Resource<{ providerID?: string }>;
  name: string;
  createdAt: number;
  deleting: boolean;
  /** Someone has asked that it be the next to go. */
  marked: boolean;
  healthy: boolean;
  /** The machine has failed, and is kept for diagnosis. */
  preserved: boolean;
  /** How long the operator lets its drain take. Absent or zero means for ever. */
  drainTimeoutMs?: number;
  node?: Node;
  pods: Pod[];
}

export interface MachineSet {
  object: Scalable;
  name: string;
  replicas: number;
  revision: number;
  /** The size that the pool had when this set was last sized. */
  sizedFor: number;
  /** Includes the machines that are being deleted. */
  machines: Machine[];
}

/** A MachineDeployment with all that it owns. */
export interface Pool {
  object: Scalable;
  name: string;
  desired: number;
  maxSurge: number;
  maxUnavailable: number;
  deletePolicy: DeletePolicy;
  /** The set with the pool's current template, once there is one. */
  newest?: MachineSet;
  /** Oldest first. */
  old: MachineSet[];
}

export const isLive = (machine: Machine) => !machine.deleting;
export const isAvailable = (machine: Machine) => machine.healthy && !machine.deleting;
export const setsOf = ({ old, newest }: Pool) => (newest ? [...old, newest] : old);
export const machinesOf = (pool: Pool) => setsOf(pool).flatMap((set) => set.machines);
export const isRollingOut = ({ old }: Pool) => old.some((set) => set.replicas > 0 || set.machines.some(isLive));
