import type { Stage } from '../../../fakes/platform-tasks.ts';
import type { PodSettings } from '../../contract/pod-keys.ts';
import type { Role } from '../../model/event.ts';
import type { Feature } from '../../model/features.ts';
import type { WrittenStep } from './document.ts';

/** What an operation needs to write its step: its numbers, resolved against the contract that is being built. */
export interface StepContext {
  amount: number;
  pool: {
    name: string;
    size: number;
    min: number;
    max: number;
    /** What a new pod must say to run in the pool, if more than its name. */
    demand?: { for: string; tolerations?: PodSettings['tolerations'] };
  };
  /** The machine that the operation targets. It is one of `machines`, which the fleet started with. */
  machine: string;
  machines: string[];
  /** Names a new fault, which stays open until a `heal`. */
  open(kind: string): { as: string; optional: true };
  /** Returns the names of the open faults, and marks them as closed. */
  close(): string[];
  newMachine(): string;
}

type Work = 'demand' | 'idle' | 'resize' | 'rollout';

interface OperationKind {
  /** The relative frequency with which the operation is generated, for each role. */
  weights: Partial<Record<Role, number>>;
  needs?: Feature;
  /** Whether the operation can invalidate a write that a machine controller had correctly decided on. */
  invalidatesWrites?: boolean;
  /** Whether the operation waits or needs the controller to run. If so, it cannot happen while a request is held. */
  takesTime?: boolean;
  /** Whether the operation is everyday work. Failures that differ only in such operations have the same cause. */
  isOrdinary?: boolean;
  /** If the operation is a fault: the operations that cause work which the fault obstructs. */
  obstructs?: Work[];
  step(context: StepContext): WrittenStep | undefined;
}

export const pick = <T>(choices: readonly T[], index: number): T => choices[index % choices.length] as T;

/** Picks a new size within the pool's limits, since a cloud may refuse any other. */
function resized({ pool: { size, min, max }, amount }: StepContext): number {
  return Math.min(max, Math.max(min, size + pick([-1, 1, -2, 2], amount)));
}

const stall = (stage: Stage, autoscaler: number, machineController: number, obstructs: Work[]): OperationKind => ({
  obstructs,
  weights: { autoscaler, 'machine-controller': machineController },
  step: ({ open }) => ({ stall: { stage, ...open(`stalled-${stage}`) } }),
});

const REMOVAL_STAGES = ['chosen', 'deleting'];

const OPERATION_KINDS = {
  wait: { weights: {}, takesTime: true, step: ({ amount }) => ({ await: { loops: pick([3, 6, 1, 2], amount) } }) },
  heal: {
    weights: { autoscaler: 2, 'machine-controller': 2 },
    step({ close }) {
      const faults = close();
      return faults.length > 0 ? { clear: faults.length > 1 ? faults : faults[0] } : undefined;
    },
  },
  time: {
    weights: { autoscaler: 3, 'machine-controller': 2 },
    takesTime: true,
    isOrdinary: true,
    step: ({ amount }) => ({ advance: pick(['6m', '1m', '6m', 'horizon'], amount) }),
  },
  // With production timers a removal begins after many minutes, so no number of turns would lead up to one.
  removal: {
    weights: { autoscaler: 3 },
    takesTime: true,
    step: ({ amount }) => ({
      await: { until: `machines.exists(m, machines[m].${pick(REMOVAL_STAGES, amount)})`, orAfter: 'horizon' },
    }),
  },
  restart: {
    weights: { autoscaler: 3, 'machine-controller': 1 },
    takesTime: true,
    step: () => ({ process: 'restart' }),
  },

  // Pods always come through the scheduler: nothing can guard a drained Node against one that is bound by force.
  demand: {
    weights: { autoscaler: 9 },
    isOrdinary: true,
    step: ({ pool, amount }) => ({ workload: { add: amount + 1, for: pool.name, ...pool.demand } }),
  },
  'light-demand': {
    weights: { autoscaler: 1, 'machine-controller': 1 },
    isOrdinary: true,
    step: ({ pool, amount }) => ({ workload: { add: amount + 1, for: pool.name, ...pool.demand, load: 'movable' } }),
  },
  idle: { weights: { autoscaler: 5 }, isOrdinary: true, step: ({ machine }) => ({ workload: { remove: machine } }) },

  resize: {
    weights: { autoscaler: 3, 'machine-controller': 10 },
    invalidatesWrites: true,
    step: (context) => ({ scale: { pool: context.pool.name, to: resized(context) } }),
  },
  surge: {
    weights: { 'machine-controller': 2 },
    needs: 'rolling-update',
    invalidatesWrites: true,
    step: (context) => ({
      scale: { pool: context.pool.name, to: resized(context), maxSurge: pick([2, 1], context.amount) },
    }),
  },
  rollout: {
    weights: { autoscaler: 2, 'machine-controller': 7 },
    needs: 'rolling-update',
    invalidatesWrites: true,
    step: (context) => ({
      rollout: {
        pool: context.pool.name,
        ...(context.amount > 1 && { to: resized({ ...context, amount: context.amount - 2 }) }),
      },
    }),
  },
  mark: { weights: { 'machine-controller': 5 }, step: ({ machine }) => ({ machine: { mark: machine } }) },
  'rival-mark': { weights: { autoscaler: 1 }, needs: 'marks', step: ({ machine }) => ({ machine: { mark: machine } }) },
  preserve: {
    weights: { 'machine-controller': 1 },
    needs: 'preservation',
    invalidatesWrites: true,
    step: ({ machine }) => ({ machine: { preserve: machine } }),
  },
  release: {
    weights: { 'machine-controller': 3 },
    needs: 'preservation',
    invalidatesWrites: true,
    step: ({ machines, amount }) => ({ machine: { release: machines, ...(amount > 1 && { on: 'node' }) } }),
  },

  sicken: {
    weights: { autoscaler: 1, 'machine-controller': 5 },
    invalidatesWrites: true,
    step: ({ machine }) => ({ health: { machine, ready: false } }),
  },
  'sicken-all': {
    weights: { 'machine-controller': 4 },
    invalidatesWrites: true,
    step: ({ machines }) => ({ health: { machine: machines, ready: false } }),
  },
  recover: {
    weights: { 'machine-controller': 1 },
    invalidatesWrites: true,
    step: ({ machine }) => ({ health: { machine, ready: true } }),
  },
  vanish: {
    weights: { autoscaler: 1, 'machine-controller': 1 },
    invalidatesWrites: true,
    step: ({ machine }) => ({ machine: { vanish: machine } }),
  },
  launch: {
    weights: { autoscaler: 1 },
    needs: 'async-launch',
    step: ({ pool, newMachine }) => ({ machine: { launch: newMachine(), pool: pool.name } }),
  },

  shortage: {
    weights: { autoscaler: 7 },
    needs: 'async-launch',
    obstructs: ['demand'],
    step: ({ amount, open }) => ({ capacity: { ...(amount > 1 && { remaining: 1 }), ...open('shortage') } }),
  },
  'short-pages': {
    weights: { autoscaler: 1 },
    step: ({ amount, open }) => ({ page: { size: amount + 1, ...open('short-pages') } }),
  },
  'stalled-reconcile': stall('reconcile', 4, 1, ['demand', 'idle', 'rollout']),
  'stalled-launch': stall('launch', 1, 3, ['demand', 'rollout']),
  'stalled-register': stall('register', 1, 2, ['demand', 'rollout']),
  'stalled-drain': stall('drain', 1, 1, ['idle', 'resize', 'rollout']),
  'stalled-terminate': stall('terminate', 4, 3, ['idle', 'resize']),
  'stalled-node-removal': stall('node-removal', 1, 0, ['idle']),
} satisfies Record<string, OperationKind>;

export type OperationName = keyof typeof OPERATION_KINDS;
export const OPERATIONS: Record<OperationName, OperationKind> = OPERATION_KINDS;
