import type { Resource } from '../kubernetes/resource.ts';
import type { Scalable, Strategy } from '../pool.ts';

export type Phase = 'Pending' | 'Running' | 'Unknown' | 'Failed' | 'Terminating';

export interface MachineSpec {
  class: { kind: string; name: string };
  healthTimeout?: string;
  drainTimeout?: string;
  failedMachinePreserveTimeout?: string;
}

interface CurrentStatus {
  phase?: Phase;
  /** When the phase was entered. */
  lastUpdateTime?: string;
  preserveExpiryTime?: string;
}

export type Deployment = Scalable<{ strategy?: { rollingUpdate?: Strategy }; failedMachinePreserveMax?: number }>;

type Machine = Resource<MachineSpec, { currentStatus?: CurrentStatus }>;

export const specOf = (machine: Resource) => (machine as Machine).spec;
export const statusOf = (machine: Resource) => (machine as Machine).status?.currentStatus ?? {};
