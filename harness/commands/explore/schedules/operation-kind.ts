import type { PodSettings } from '../../../contract/pod-keys.ts';
import type { Role } from '../../../model/event.ts';
import type { Feature } from '../../../model/features.ts';
import type { WrittenStep } from '../document.ts';
import type { Setting } from './setting.ts';

/** What an operation needs to write its steps: its numbers, resolved against the contract that is being built. */
export interface StepContext {
  amount: number;
  setting: Setting;
  pool: {
    name: string;
    size: number;
    min: number;
    max: number;
    /** How many pinned pods its machines have room for at the start, where that is known. */
    room?: number;
    /** What a new pod must say to run in the pool, if more than its name. */
    demand?: { for: string; tolerations?: PodSettings['tolerations'] };
  };
  /** The machine that the operation targets. It is one of `machines`, which the fleet started with. */
  machine: string;
  machines: string[];
  /** Names a new fault, which stays open until a `heal`. */
  open(kind: string): { as: string; optional: true };
  /** The name of the open fault that was opened last. */
  latestFault?: string;
  /** Returns the steps that end all that is open. */
  close(): WrittenStep[];
  /** Returns the step that gives the movable pods a disruption budget until a `heal`, if there are any. */
  budget(minAvailable: string): WrittenStep | undefined;
  newMachine(): string;
}

export type Work = 'demand' | 'idle' | 'consolidation' | 'scale-in' | 'scale-out' | 'rollout' | 'drift';

export interface OperationKind {
  /** The relative frequency with which the operation is generated, for each role. */
  weights: Partial<Record<Role, number>>;
  /** The feature that it needs, in every role or in some. */
  needs?: Feature | Partial<Record<Role, Feature>>;
  /** Any other condition for it. */
  suits?(setting: Setting): boolean;
  /** Whether the operation can invalidate a write that a machine controller had correctly decided on. */
  invalidatesWrites?: boolean;
  /** Whether it can use up room that a provisioner had correctly counted on, for a whole batch of launches. */
  takesRoom?: boolean;
  /** Whether the operation waits or needs the controller to run. If so, it cannot happen while a request is held. */
  takesTime?: boolean;
  /** Whether a process starts anew in it. */
  restarts?: boolean;
  /** Whether the operation is everyday work. Failures that differ only in such operations have the same cause. */
  isOrdinary?: boolean;
  /** If the operation is a fault: the work that it obstructs. */
  obstructs?: Work[];
  /** The operations whose effect it ends. */
  undoes?: ('sicken' | 'sicken-all' | 'preserve')[];
  step(context: StepContext): WrittenStep | WrittenStep[] | undefined;
}

export const pick = <T>(choices: readonly T[], index: number): T => choices[index % choices.length] as T;

export const featureFor = ({ needs }: OperationKind, role: Role): Feature | undefined =>
  typeof needs === 'string' ? needs : needs?.[role];

export const plays = ({ role, alongside }: Setting, wanted: Role): boolean => role === wanted || alongside === wanted;
