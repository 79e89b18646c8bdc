import type { Load } from '../../fakes/kubernetes/actors/objects.ts';

export const PHASES = ['Pending', 'Running', 'Unknown', 'Failed', 'Terminating'] as const;
export type Phase = (typeof PHASES)[number];

export interface PoolFacts {
  desired: number;
  min: number;
  max: number;
  maxSurge?: number;
  maxUnavailable?: number;
  deletePolicy?: string;
  preserveMax?: number;
  /** The revision that new machines should have. A rollout raises it. */
  revision?: number;
  /** Whether new machines are protected from scale-in. */
  protected?: boolean;
  /** The scaling processes that are suspended. */
  suspended?: string[];
  /** In seconds. The harness takes it from the contract, so that a controller cannot write itself an excuse. */
  drainTimeout?: number;
}

export interface SetFacts {
  pool: string;
  revision: number;
  desired: number;
}

export interface MachineFacts {
  pool: string;
  set?: string;
  /** Its last phase before deletion. `Terminating` follows from `deleting`. */
  phase: Exclude<Phase, 'Terminating'>;
  deleting: boolean;
  marked?: boolean;
  preserved?: boolean;
  preserveRequested?: boolean;
  protected?: boolean;
}

export interface NodeFacts {
  ready: boolean;
  cordoned: boolean;
  taints: string[];
  shielded: boolean;
}

export interface PodFacts {
  load: Load;
  machine?: string;
}

/**
 * How a platform reports its present state. It need not know what changed, or who changed it, because the reporter
 * turns the differences into events. Passing `undefined` for the facts says that the object has gone.
 */
export interface Reporter {
  /** A pool counts as gone from the moment that its deletion begins. */
  pool(name: string, facts: PoolFacts | undefined): void;
  set(name: string, facts: SetFacts | undefined): void;
  machine(name: string, facts: MachineFacts | undefined): void;
  node(machine: string, facts: NodeFacts | undefined): void;
  pod(name: string, facts: PodFacts | 'evicted' | 'killed'): void;
}
