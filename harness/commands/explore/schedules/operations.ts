import { FAULT_OPERATIONS } from './fault-operations.ts';
import { FLEET_OPERATIONS } from './fleet-operations.ts';
import { featureFor, type OperationKind, pick } from './operation-kind.ts';
import type { Setting } from './setting.ts';

const REMOVAL_STAGES = ['chosen', 'deleting'];

const WAITS = {
  wait: { weights: {}, takesTime: true, step: ({ amount }) => ({ await: { loops: pick([3, 6, 1, 2], amount) } }) },
  effect: {
    weights: {},
    takesTime: true,
    step: ({ latestFault }) => (latestFault ? { await: { held: latestFault, orAfter: 'horizon' } } : undefined),
  },
  heal: { weights: { autoscaler: 2, 'machine-controller': 2, provisioner: 2 }, step: ({ close }) => close() },
  time: {
    weights: { autoscaler: 3, 'machine-controller': 2, provisioner: 3 },
    takesTime: true,
    isOrdinary: true,
    step: ({ amount }) => ({ advance: pick(['6m', '1m', '6m', 'horizon'], amount) }),
  },
  // With production timers a removal begins after many minutes, so no number of turns would lead up to one.
  removal: {
    weights: { autoscaler: 3, provisioner: 3 },
    suits: ({ cheapTime }) => cheapTime,
    takesTime: true,
    step: ({ amount }) => ({
      await: { until: `machines.exists(m, machines[m].${pick(REMOVAL_STAGES, amount)})`, orAfter: 'horizon' },
    }),
  },
} satisfies Record<string, OperationKind>;

const inAnyRole = (weight: number) => ({ autoscaler: weight, 'machine-controller': weight, provisioner: weight });
const hasStandby = ({ replicas = 1 }: Setting) => replicas > 1;

/** Longer than a Lease lasts by default, which is 15 s, so that a standby takes over. */
export const TAKEOVER = { advance: '1m' };
export const FREEZE_LEADER = { process: { do: 'pause', replica: 'leader' } } as const;

const PROCESS_OPERATIONS = {
  restart: {
    weights: { autoscaler: 3, 'machine-controller': 1, provisioner: 3 },
    takesTime: true,
    restarts: true,
    step: () => ({ process: 'restart' }),
  },
  'restart-alongside': {
    weights: inAnyRole(3),
    suits: ({ alongside }) => alongside !== undefined,
    takesTime: true,
    restarts: true,
    step: ({ setting }) => ({ process: { do: 'restart', role: setting.alongside } }),
  },
  'leader-dies': {
    weights: inAnyRole(4),
    suits: hasStandby,
    takesTime: true,
    restarts: true,
    step: () => [{ process: { do: 'restart', replica: 'leader' } }, TAKEOVER],
  },
  'leader-freezes': {
    weights: inAnyRole(4),
    suits: hasStandby,
    invalidatesWrites: true,
    takesTime: true,
    restarts: true,
    step: () => [FREEZE_LEADER, TAKEOVER, { process: 'resume' }],
  },
} satisfies Record<string, OperationKind>;

const OPERATION_KINDS = { ...WAITS, ...PROCESS_OPERATIONS, ...FLEET_OPERATIONS, ...FAULT_OPERATIONS };

export type OperationName = keyof typeof OPERATION_KINDS;
export const OPERATIONS: Record<OperationName, OperationKind> = OPERATION_KINDS;

export function isPossible(name: OperationName, setting: Setting): boolean {
  const { weights, suits } = OPERATIONS[name];
  const feature = featureFor(OPERATIONS[name], setting.role);
  const isForRole = name === 'wait' || name === 'effect' || Boolean(weights[setting.role]);
  return isForRole && (!feature || setting.features.includes(feature)) && (suits?.(setting) ?? true);
}
