import { milliseconds } from '../../duration.ts';
import type { Dialect } from '../dialect.ts';
import { annotation, isReady } from '../kubernetes/resource.ts';
import { lifecycle } from './lifecycle.ts';
import { deleteNamed } from './named-deletions.ts';
import { type Deployment, type MachineSpec, specOf, statusOf } from './objects.ts';
import { healthDeadline } from './phases.ts';
import { preserve } from './preserve.ts';

const API_VERSION = 'machine.sapcloud.io/v1alpha1';

export const gardener: Dialect = {
  collections: {
    deployments: [API_VERSION, 'machinedeployments'],
    sets: [API_VERSION, 'machinesets'],
    machines: [API_VERSION, 'machines'],
  },
  finalizer: 'machine.sapcloud.io/machine-controller',
  annotationPrefix: 'deployment.kubernetes.io/',
  shieldOwner: 'cluster-autoscaler.kubernetes.io/scale-down-disabled-by-mcm',
  updatedField: 'updatedReplicas',

  strategy: (deployment) => ({ ...(deployment as Deployment).spec.strategy?.rollingUpdate, deletePolicy: 'Oldest' }),
  identity: ({ spec }) => (spec as MachineSpec).class.name,
  condition(machine, node) {
    const { phase, preserveExpiryTime } = statusOf(machine);
    return {
      marked: annotation(machine, 'machinepriority.machine.sapcloud.io') === '1',
      healthy: phase === 'Running' && isReady(node),
      preserved: phase === 'Failed' && Boolean(preserveExpiryTime) && !machine.metadata.deletionTimestamp,
    };
  },
  drainTimeoutMs: (machine) => milliseconds(specOf(machine).drainTimeout ?? '0s'),

  setSpec: () => ({}),
  labels: (pool) => ({ name: pool.name }),
  machineSpec: ({ spec }) => spec,

  lifecycle,
  *upkeep(pool, situation) {
    yield* deleteNamed(pool, situation);
    yield* preserve(pool, situation);
  },
  deadline(machine, parts) {
    if (machine.preserved) return parts.expiryOf(machine);
    return statusOf(machine.object).phase === 'Unknown' ? healthDeadline(machine) : undefined;
  },
};
