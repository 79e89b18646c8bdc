import type { Stage } from '../../../../fakes/platform-tasks.ts';
import type { RequestName } from '../../../model/request-names.ts';
import { type OperationKind, pick, type Work } from './operation-kind.ts';

type Weights = [autoscaler: number, machineController: number, provisioner: number];

const stall = (stage: Stage, [autoscaler, machines, provisioner]: Weights, obstructs: Work[]): OperationKind => ({
  obstructs,
  weights: { autoscaler, 'machine-controller': machines, provisioner },
  step: ({ open }) => ({ stall: { stage, ...open(`stalled-${stage}`) } }),
});

const failing = (operation: ('create' | 'delete' | 'resize')[], obstructs: Work[]): OperationKind => ({
  obstructs,
  weights: { autoscaler: 5, provisioner: 5 },
  needs: 'operations',
  step: ({ amount, open }) => ({
    fail: { operation, ...(amount < 2 && { times: pick([1, 3], amount) }), ...open(`failing-${operation[0]}`) },
  }),
});

const SCALING_WRITES: RequestName[] = ['pool.write', 'machine.create', 'machine.delete'];

/** Faults of the platform. Each lasts until a `heal`, or until the schedule ends. */
export const FAULT_OPERATIONS = {
  shortage: {
    weights: { autoscaler: 7, provisioner: 5 },
    needs: { autoscaler: 'async-launch' },
    obstructs: ['demand', 'drift'],
    step: ({ amount, open }) => ({ capacity: { ...(amount > 1 && { remaining: 1 }), ...open('shortage') } }),
  },
  'short-pages': {
    weights: { autoscaler: 1, provisioner: 1 },
    step: ({ amount, open }) => ({ page: { size: amount + 1, ...open('short-pages') } }),
  },
  'refused-writes': {
    weights: { autoscaler: 2, provisioner: 2 },
    obstructs: ['demand', 'idle', 'drift'],
    step: ({ amount, open }) => ({
      reject: { request: SCALING_WRITES, status: pick([500, 429], amount), ...open('refused-writes') },
    }),
  },
  // A provisioner's claims let it survive a list that lags. An autoscaler has nothing but the size that it reads.
  'stale-list': {
    weights: { provisioner: 3 },
    needs: 'lagging-reads',
    obstructs: ['demand', 'drift'],
    step: ({ open }) => ({ lag: { request: 'machine.read', behind: '30s', ...open('stale-list') } }),
  },
  budget: {
    weights: { autoscaler: 3, 'machine-controller': 2, provisioner: 3 },
    needs: { 'machine-controller': 'machine-lifecycle' },
    suits: ({ fleet }) => !fleet,
    obstructs: ['consolidation', 'scale-in', 'rollout', 'drift'],
    step: ({ amount, budget }) => budget(pick(['100%', '50%'], amount)),
  },

  'failing-create': failing(['create', 'resize'], ['demand']),
  'failing-delete': failing(['delete'], ['idle']),
  'stalled-operation': { ...stall('operation', [3, 0, 3], ['demand', 'idle']), needs: 'operations' },

  'stalled-reconcile': stall('reconcile', [4, 1, 1], ['demand', 'idle', 'scale-in', 'rollout']),
  'stalled-launch': stall('launch', [1, 3, 2], ['demand', 'scale-out', 'rollout', 'drift']),
  'stalled-register': stall('register', [1, 2, 3], ['demand', 'scale-out', 'rollout', 'drift']),
  'stalled-drain': stall('drain', [2, 1, 1], ['consolidation', 'scale-in', 'drift']),
  'stalled-terminate': stall('terminate', [4, 3, 3], ['idle', 'scale-in', 'drift']),
  'stalled-node-removal': stall('node-removal', [1, 0, 0], ['idle']),
} satisfies Record<string, OperationKind>;
