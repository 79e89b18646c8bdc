import type { Kind } from '../kubernetes/object-cache.ts';
import type { Scalable, Version } from './objects.ts';

export interface Strategy {
  maxSurge?: number;
  maxUnavailable?: number;
  deletePolicy?: string;
}

/**
 * The fields that Cluster API's versions name differently. They must be right, because an API server drops a field of
 * the other version without an error.
 */
export interface Dialect {
  reference(kind: Kind, name: string, namespace: string): object;
  nodeRef(name: string): object;
  /** For the spec of a MachineDeployment, or a merge patch of it. */
  strategy(strategy: Strategy): object;
  strategyOf(deployment: Scalable): Strategy;
  /** For the spec of a MachineSet. */
  order(deletePolicy: string | undefined): object;
  /** The status of a FakeMachine that is up. */
  provisioned: object;
  /** The status of a FakeControlPlane that is up. */
  initialized: object;
}

interface Strategies {
  strategy?: { rollingUpdate?: Strategy };
  rollout?: { strategy?: { rollingUpdate?: Strategy } };
  deletion?: { order?: string };
}

const deletion = (order: string | undefined) => (order ? { deletion: { order } } : {});

export const DIALECTS: Record<Version, Dialect> = {
  v1beta1: {
    reference: ({ apiVersion, kind }, name, namespace) => ({ apiVersion, kind, name, namespace }),
    nodeRef: (name) => ({ apiVersion: 'v1', kind: 'Node', name }),
    strategy: (rollingUpdate) => ({ strategy: { type: 'RollingUpdate', rollingUpdate } }),
    strategyOf: ({ spec }) => (spec as Strategies).strategy?.rollingUpdate ?? {},
    order: (deletePolicy) => ({ deletePolicy }),
    provisioned: { ready: true },
    initialized: { ready: true, initialized: true },
  },
  v1beta2: {
    reference: ({ apiVersion, kind }, name) => ({ apiGroup: apiVersion.split('/')[0], kind, name }),
    nodeRef: (name) => ({ name }),
    strategy: ({ deletePolicy, ...rollingUpdate }) => ({
      rollout: { strategy: { type: 'RollingUpdate', rollingUpdate } },
      ...deletion(deletePolicy),
    }),
    strategyOf: ({ spec }) => ({
      ...(spec as Strategies).rollout?.strategy?.rollingUpdate,
      deletePolicy: (spec as Strategies).deletion?.order,
    }),
    order: deletion,
    provisioned: { initialization: { provisioned: true } },
    initialized: { initialization: { controlPlaneInitialized: true } },
  },
};
