import { type OperationKind, pick, type StepContext } from './operation-kind.ts';

/** Picks a new size within the pool's limits, since a cloud may refuse any other. */
function resized({ pool: { size, min, max }, amount }: StepContext): number {
  return Math.min(max, Math.max(min, size + pick([-1, 1, -2, 2], amount)));
}

/** Mostly more pods than there is room for, since a fault of the launch does nothing unless the pool has to grow. */
const demandOf = ({ room = 0 }: StepContext['pool'], amount: number) => pick([1, room + 1, room + 2, room + 4], amount);

/** What the workload, the operator and the cloud do to a fleet. */
export const FLEET_OPERATIONS = {
  // Pods always come through the scheduler: nothing can guard a drained Node against one that is bound by force.
  demand: {
    weights: { autoscaler: 9, provisioner: 10 },
    isOrdinary: true,
    step: ({ pool, amount }) => ({ workload: { add: demandOf(pool, amount), for: pool.name, ...pool.demand } }),
  },
  'light-demand': {
    weights: { autoscaler: 1, 'machine-controller': 1, provisioner: 2 },
    isOrdinary: true,
    step: ({ pool, amount }) => ({ workload: { add: amount + 1, for: pool.name, ...pool.demand, load: 'movable' } }),
  },
  idle: {
    weights: { autoscaler: 5, provisioner: 5 },
    isOrdinary: true,
    step: ({ machine }) => ({ workload: { remove: machine } }),
  },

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
  drift: { weights: { provisioner: 5 }, step: ({ pool }) => ({ rollout: { pool: pool.name } }) },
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
    // A pool may preserve a failed machine by itself.
    undoes: ['preserve', 'sicken', 'sicken-all'],
    step: ({ machines, amount }) => ({ machine: { release: machines, ...(amount > 1 && { on: 'node' }) } }),
  },

  sicken: {
    weights: { autoscaler: 1, 'machine-controller': 5, provisioner: 1 },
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
    undoes: ['sicken', 'sicken-all'],
    step: ({ machine }) => ({ health: { machine, ready: true } }),
  },
  interrupt: {
    weights: { autoscaler: 2, provisioner: 2 },
    needs: 'spot',
    suits: ({ fleet }) => !fleet,
    invalidatesWrites: true,
    step: ({ machine }) => ({ machine: { interrupt: machine } }),
  },
  vanish: {
    weights: { autoscaler: 1, 'machine-controller': 1, provisioner: 1 },
    invalidatesWrites: true,
    step: ({ machine }) => ({ machine: { vanish: machine } }),
  },
  launch: {
    weights: { autoscaler: 1, provisioner: 1 },
    needs: { autoscaler: 'async-launch' },
    takesRoom: true,
    step: ({ pool, newMachine }) => ({ machine: { launch: newMachine(), pool: pool.name } }),
  },
} satisfies Record<string, OperationKind>;
