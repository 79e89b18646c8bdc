import type { Load } from '../../fakes/kubernetes/actors/objects.ts';
import type { Party } from './event.ts';

export const PHASES = ['Pending', 'Running', 'Unknown', 'Failed', 'Terminating'] as const;
export type Phase = (typeof PHASES)[number];

export interface PoolFacts {
  /** Absent under a provisioner, as `min` is: its pools have limits, but no size. */
  desired?: number;
  min?: number;
  max: number;
  maxSurge?: number;
  maxUnavailable?: number;
  deletePolicy?: string;
  preserveMax?: number;
  /** The revision that new machines should have. A rollout raises it. */
  revision?: number;
  /** Whether new machines are protected from scale-in. */
  protected?: boolean;
  /** The zones that the platform keeps equally full. Absent unless there are several. */
  zones?: string[];
  /** The scaling processes that are suspended. */
  suspended?: string[];
  /** In seconds. The harness takes it from the contract, so that a controller cannot write itself an excuse. */
  drainTimeout?: number;
  /** How many machines a provisioner may remove at once. The harness takes this from the contract too. */
  maxDisrupted?: number;
  /** The keys of the taints that its Nodes register with, and that a provisioner lifts to open them for pods. */
  startupTaints?: string[];
}

export interface SetFacts {
  pool: string;
  revision: number;
  desired: number;
}

export interface MachineFacts {
  pool: string;
  set?: string;
  /** Which of its pool's `zones` it is in. */
  zone?: string;
  /** Where there are no sets: the revision of its pool's template that it was launched from. */
  revision?: number;
  /** Its last phase before deletion. `Terminating` follows from `deleting`. */
  phase: Exclude<Phase, 'Terminating'>;
  deleting: boolean;
  marked?: boolean;
  preserved?: boolean;
  preserveRequested?: boolean;
  protected?: boolean;
  /** Under a provisioner, whose removals begin with a claim: the cloud has begun to shut the instance down. */
  poweredOff?: boolean;
}

/** A provisioner's request for one machine. The machine itself is the cloud's instance, and is reported apart. */
export interface ClaimFacts {
  pool: string;
  /** The machine that it has recorded as its own. Absent until the provisioner has written that down. */
  machine?: string;
  deleting: boolean;
}

export interface NodeFacts {
  ready: boolean;
  cordoned: boolean;
  taints: string[];
  shielded: boolean;
  /** The types of its conditions that are True, Ready aside. */
  problems: string[];
}

export interface PodFacts {
  load: Load;
  machine?: string;
  app?: string;
  /** Its termination grace period, in seconds. */
  grace?: number;
}

/** A step towards a pod's end. With a `grace` above zero the pod is still stopping, and another step follows. */
export type PodEnding =
  | { how: 'evicted'; grace: number }
  | { how: 'deleted'; grace: number; orderedBy: Party }
  | { how: 'stopped' | 'killed' | 'removed'; grace?: undefined };

export interface BudgetFacts {
  allowed: number;
  healthy: number;
  required: number;
}

/** One subject of an operation, as it begins or ends. */
export interface OperationFacts {
  id: string;
  action: string;
  pool: string;
  machine?: string;
  /** The size that it gives its pool, if it sets one. */
  desired?: number;
  doomed?: boolean;
  failure?: string;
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
  operation(moment: 'started' | 'ended', facts: OperationFacts): void;
  /** Deleting a claim cannot be undone, so the machine that it has recorded counts as deleting from then on. */
  claim(name: string, facts: ClaimFacts | undefined): void;
}

/** The same for what is in the cluster, which the harness observes on every platform. */
export interface ClusterReporter {
  node(machine: string, facts: NodeFacts): void;
  nodeGone(machine: string, facts: { running: boolean }): void;
  pod(name: string, facts: PodFacts): void;
  /** Does nothing for a pod that has already ended. */
  podEnded(name: string, ending: PodEnding): void;
  budget(name: string, facts: BudgetFacts): void;
}
